#include "core/sources/worker.hpp"

#include <utility>

namespace breakeven {

Worker::Worker(Source& source) : source_{source}, thread_{[this] { work(); }} {}

Worker::~Worker() {
  {
    const std::scoped_lock lock{mutex_};
    closing_ = true;
    steering_->cancel();
  }
  wake_.notify_one();
  thread_.join();
}

void Worker::submit(Request request, Source::Send sink) {
  {
    const std::scoped_lock lock{mutex_};
    steering_->cancel();
    steering_ = std::make_shared<Steering>();
    if (waiting_ && waiting_->workload == request.workload) request.fresh |= waiting_->fresh;
    waiting_ = std::move(request);
    sink_ = std::move(sink);
    updates_.clear();
  }
  wake_.notify_one();
}

void Worker::cancel() {
  const std::scoped_lock lock{mutex_};
  steering_->cancel();
}

void Worker::setDisturbed(bool disturbed) {
  const std::scoped_lock lock{mutex_};
  steering_->disturbUntil(disturbed ? Steering::kForNow : now());
}

std::vector<Update> Worker::drain() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(updates_, {});
}

void Worker::work() {
  const auto wanted = [this] { return closing_ || waiting_; };
  std::unique_lock lock{mutex_};
  while (true) {
    // The next request often follows at once, and can use the buffers of the last.
    if (!wake_.wait_for(lock, std::chrono::seconds{2}, wanted)) {
      lock.unlock();
      source_.rest();
      lock.lock();
      wake_.wait(lock, wanted);
    }
    if (closing_ || !waiting_) return;
    const Request request = std::move(*waiting_);
    waiting_.reset();
    const auto steering = steering_;
    const Source::Send sink = sink_;
    lock.unlock();

    const auto send = [&](Update update) {
      if (sink) return sink(std::move(update));
      const std::scoped_lock guard{mutex_};
      if (steering == steering_) updates_.push_back(std::move(update));
    };
    Progress end{.finished = true};
    try {
      source_.serve(request, *steering, send);
    } catch (const std::bad_alloc&) {
      end.error = "the system ran out of memory; the points so far are kept";
    } catch (const std::exception& error) {
      end.error = error.what();
    }
    send(end);
    lock.lock();
  }
}

}  // namespace breakeven
