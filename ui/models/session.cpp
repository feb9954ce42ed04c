#include "ui/models/session.hpp"

#include <cmath>

#include "core/measure/point_store.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

/// Painting competes with the CPU paths, so a sweep's points are shown in batches this far apart.
constexpr double kBatchSeconds = 0.1;

void copySources(Request& to, const Request& from) {
  to.gpu = from.gpu;
  to.recordedCpu = from.recordedCpu;
  to.effort = from.effort;
}

}  // namespace

Session::Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first)
    : catalogue_{catalogue},
      recordings_{recordings},
      request_{first},
      live_{first},
      run_{.request = first},
      worker_{source} {
  frame_.setInterval(8);
  frame_.setTimerType(Qt::PreciseTimer);
  connect(&frame_, &QTimer::timeout, this, &Session::drain);
  rest_.setInterval(25);
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, &Session::measureFocus);
  begin(first);
}

void Session::adopt(Request request) {
  const bool sameAxis = request.workload == request_.workload && request.swept == request_.swept;
  if (request.settings != request_.settings || !fileName_.isEmpty()) {
    pictures_.clear();
    Q_EMIT picturesChanged();
  }
  request_ = std::move(request);
  const Sizes& sizes = request_.sizes;
  if (!sameAxis || focus_ < sizes.first || focus_ > sizes.last) {
    const double middle = std::log2(static_cast<double>(sizes.first) * static_cast<double>(sizes.last)) / 2;
    focus_ = std::clamp<std::int64_t>(std::llround(std::exp2(std::round(middle))), sizes.first, sizes.last);
  }
  pending_.clear();
  rest_.stop();
  paused_ = false;
}

void Session::edit(const std::function<void(Request&)>& change) {
  Request request = request_;
  if (!fileName_.isEmpty()) copySources(request, live_);
  try {
    change(request);
    if (request.compare && (!request.has(request.compare->challenger) ||
                            !request.has(request.compare->baseline.value_or(request.compare->challenger)))) {
      request.compare.reset();
    }
    const WorkloadInfo& wanted = findWorkload(catalogue_, request.workload);
    wanted.check(request);
    for (const auto& parameter : wanted.parameters) {
      const Value& value = request.settings.at(parameter.id);
      if (fileName_.isEmpty() || parameter.kind != Parameter::Kind::File || value == parameter.initial)
        continue;
      if (request.workload == request_.workload && value == request_.settings.at(parameter.id)) {
        throw InputError{fmt::format("a saved run keeps only the name of its {}, so choose {} again",
                                     parameter.id, parameter.text(value))};
      }
    }
  } catch (const InputError& error) {
    Q_EMIT problem(qs(error.what()));
    Q_EMIT requestChanged();
    return;
  }
  request.sizes.listed.clear();

  // What still holds stays on screen until the worker answers.
  const bool sameSource =
      fileName_.isEmpty() && request.gpu == request_.gpu && request.recordedCpu == request_.recordedCpu;
  const bool sameCurves =
      sameSource && request.workload == request_.workload && request.swept == request_.swept;
  const std::string answering = sameSource ? run_.request.gpu : request.gpu;
  adopt(std::move(request));
  live_ = request_;
  fileName_.clear();
  std::erase_if(run_.points, [&](const Point& point) {
    return !sameCurves || !request_.has(point.path) || !answers(workload(), request_, point);
  });
  if (!sameSource) run_.notes.clear();
  run_.request = request_;
  run_.request.gpu = answering;
  findings_ = findingsOf(workload(), run_);

  submit(request_);
  Q_EMIT problem({});
  Q_EMIT requestChanged();
  publish();
}

void Session::begin(Request request) {
  edit([&](Request& current) {
    copySources(request, current);
    current = request;
  });
}

void Session::show(Run run, const QString& fileName) {
  worker_.cancel();
  frame_.stop();
  adopt(run.request);
  run_ = std::move(run);
  fileName_ = fileName;
  progress_ = {.finished = true};
  findings_ = findingsOf(workload(), run_);
  Q_EMIT problem({});
  Q_EMIT requestChanged();
  publish();
}

void Session::submit(Request request) {
  pending_.clear();
  progress_ = {.activity = "starting", .done = 0, .planned = 1};
  request.roofs = wantsRoofs_;
  request.pictures = wantsPictures_ && pictures_.empty();
  worker_.submit(std::move(request));
  frame_.start();
}

void Session::setFocus(std::int64_t size) {
  size = std::clamp(size, request_.sizes.first, request_.sizes.last);
  if (size == focus_) return;
  focus_ = size;
  rest_.start();
  Q_EMIT focusChanged();
}

void Session::measureFocus() {
  const auto known = [&](const Path& path) {
    const Point* point = run_.find(path, focus_);
    return point != nullptr && point->ok();
  };
  if (paused_ || !fileName_.isEmpty() || std::ranges::all_of(request_.paths, known)) return;
  Request request = request_;
  request.focus = focus_;
  submit(std::move(request));
}

void Session::setDragging(bool dragging) {
  dragging_ = dragging;
  if (!dragging) publish();
}

void Session::setPaused(bool paused) {
  if (paused == paused_ || !fileName_.isEmpty()) return;
  paused_ = paused;
  if (paused) {
    worker_.cancel();
  } else {
    submit(request_);
  }
  publish();
}

void Session::want(bool roofs, bool pictures) {
  const bool more = (roofs && !wantsRoofs_) || (pictures && !wantsPictures_ && pictures_.empty());
  wantsRoofs_ = roofs;
  wantsPictures_ = pictures;
  if (!more || !fileName_.isEmpty()) return;
  paused_ = false;
  submit(request_);
}

void Session::remeasure() {
  edit([](Request& /*unchanged*/) {});
  Request request = request_;
  request.fresh = true;
  submit(std::move(request));
}

void Session::drain() {
  for (auto& update : worker_.drain()) {
    const auto* point = std::get_if<Point>(&update);
    const auto* progress = std::get_if<Progress>(&update);
    if (point != nullptr && point->status == Status::Cancelled) continue;
    urgent_ = urgent_ || (point != nullptr && run_.sizeOf(*point) == focus_) ||
              (progress != nullptr && progress->finished) ||
              (std::holds_alternative<Run>(update) && !dragging_);
    pending_.push_back(std::move(update));
  }
  if (pending_.empty() || (!urgent_ && now() < published_ + kBatchSeconds)) return;

  for (const auto& update : std::exchange(pending_, {})) {
    apply(run_, update);
    if (const auto* pictures = std::get_if<std::vector<Picture>>(&update)) {
      pictures_ = *pictures;
      Q_EMIT picturesChanged();
    }
    if (const auto* progress = std::get_if<Progress>(&update)) progress_ = *progress;
  }
  run_.request.focus.reset();
  run_.request.fresh = run_.request.pictures = false;
  findings_ = findingsOf(workload(), run_);
  if (progress_.finished) frame_.stop();
  if (!progress_.error.empty()) Q_EMIT problem(qs(progress_.error));
  publish();
}

void Session::publish() {
  urgent_ = false;
  published_ = now();
  Q_EMIT runChanged();
}

}  // namespace breakeven::ui
