#include "core/sources/server.hpp"

#include <iostream>

#include "core/measure/every.hpp"
#include "core/model/units.hpp"
#include "core/sources/protocol.hpp"
#include "core/sources/worker.hpp"

namespace breakeven {
namespace {

class Server final : public Source {
 public:
  Server(Source& source, std::ostream& out, const std::function<void()>& quit)
      : source_{source}, out_{out}, quit_{quit} {}

  void write(const std::string& line) {
    const std::scoped_lock lock{mutex_};
    out_ << line << std::flush;
  }

  void take(protocol::Order order) {
    if (order.disturbed) return worker_.setDisturbed(*order.disturbed);
    job_ = order.job;
    if (!order.request) return worker_.cancel();
    worker_.submit(std::move(*order.request), [this, job = order.job](Update update) {
      write(toLine(protocol::Reply{job, std::move(update), ending_}));
    });
  }

  void serve(const Request& request, const Steering& steering, const Send& send) override {
    const auto heartbeat =
        every(protocol::kHeartbeatSeconds, [this] { write(toLine(protocol::Reply{job_})); });
    if (!request.kernel) return source_.serve(request, steering, send);
    // Twice the longest call that a sweep plans for.
    const double limit = request.effort == Effort::Quick ? 5 : 20;
    const std::string& name = request.kernel->name;
    const auto watchdog = every(0.1, [&, seen = now()]() mutable {
      if (steering.takePulse() || !steering.watched()) seen = now();
      if (now() - seen > limit)
        giveUp(send, fmt::format("{} timed out: one call ran for over {}, so it was stopped", name,
                                 formatTime(limit)));
    });
    try {
      source_.serve(request, steering, send);
    } catch (const LostGpu& error) {
      giveUp(send, error.what());
    }
  }

  void rest() override { source_.rest(); }

 private:
  /// `send` is the stuck job's own, which a newer order may have replaced.
  void giveUp(const Send& send, const std::string& cause) {
    ending_ = true;
    send(Progress{.finished = true, .error = cause});
    quit_();
  }

  Source& source_;
  std::ostream& out_;
  const std::function<void()>& quit_;
  std::mutex mutex_;
  std::atomic<int> job_ = 0;
  std::atomic<bool> ending_ = false;
  Worker worker_{*this};
};

}  // namespace

void serveLines(Source& source, std::istream& in, std::ostream& out, const std::function<void()>& quit) {
  Server server{source, out, quit};
  // A login banner may not have ended its line.
  server.write("\n" + protocol::greeting());
  const auto line = std::make_unique_for_overwrite<char[]>(protocol::kLongestOrder);
  while (in.getline(line.get(), protocol::kLongestOrder)) {
    try {
      if (line[0] != '\0') server.take(protocol::parseOrder(line.get()));
    } catch (const InputError& error) {
      server.write(toLine(protocol::Reply{
          0, Progress{.finished = true, .error = fmt::format("bad order: {}", error.what())}}));
    }
  }
  if (!in.eof())
    throw InputError{fmt::format("an order is longer than the limit of {} bytes", protocol::kLongestOrder)};
}

}  // namespace breakeven
