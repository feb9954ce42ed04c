#include "ui/state/live_job.hpp"

namespace breakeven::ui {
namespace {

constexpr double kBatchSeconds = 0.1;

}  // namespace

LiveJob::LiveJob(Source& source, std::function<bool(const Update&)> isUrgent)
    : isUrgent_{std::move(isUrgent)}, worker_{source} {
  frame_.setInterval(8);
  frame_.setTimerType(Qt::PreciseTimer);
  connect(&frame_, &QTimer::timeout, this, &LiveJob::drain);
}

void LiveJob::start(Request request) {
  pending_.clear();
  progress_ = {.activity = "starting", .done = 0, .planned = 1};
  worker_.submit(std::move(request));
  frame_.start();
}

void LiveJob::abandon() {
  worker_.cancel();
  frame_.stop();
  pending_.clear();
}

void LiveJob::noteShown() {
  urgent_ = false;
  shown_ = now();
}

void LiveJob::drain() {
  for (auto& update : worker_.drain()) {
    const auto* point = std::get_if<Point>(&update);
    const auto* progress = std::get_if<Progress>(&update);
    if (point != nullptr && point->status == Status::Cancelled) continue;
    const bool ends = progress != nullptr && progress->finished;
    urgent_ = urgent_ || ends || isUrgent_(update);
    pending_.push_back(std::move(update));
  }
  const bool due = urgent_ || now() >= shown_ + kBatchSeconds;
  if (pending_.empty() || !due) return;
  const std::vector<Update> batch = std::exchange(pending_, {});
  for (const Update& update : batch) {
    if (const auto* progress = std::get_if<Progress>(&update)) progress_ = *progress;
  }
  if (progress_.finished) frame_.stop();
  Q_EMIT arrived(batch);
}

}  // namespace breakeven::ui
