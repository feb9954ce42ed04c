#include "ui/models/session.hpp"

#include "core/model/answers.hpp"
#include "core/sources/borrowed.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

/// Painting competes with the CPU paths, so a sweep's points are shown in batches this far apart.
constexpr double kBatchSeconds = 0.1;
constexpr std::size_t kMostPins = 30;

auto sourcesOf(auto& request) {
  return std::tie(request.gpu, request.device, request.via, request.recordedCpu);
}

void copySources(Request& to, const Request& from) {
  sourcesOf(to) = sourcesOf(from);
  to.whatIf = from.whatIf;
  to.effort = from.effort;
}

}  // namespace

Session::Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first)
    : catalogue_{catalogue},
      recordings_{recordings},
      model_{recordings},
      workload_{&findWorkload(catalogue, first.workload)},
      request_{first},
      live_{first},
      run_{.request = first},
      focus_{middleSize(first.sizes)},
      worker_{source} {
  frame_.setInterval(8);
  frame_.setTimerType(Qt::PreciseTimer);
  connect(&frame_, &QTimer::timeout, this, &Session::drain);
  rest_.setInterval(25);
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, &Session::measureFocus);
}

void Session::reporting(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    Q_EMIT problem(qs(error.what()));
  }
}

void Session::describe(const Run& run) {
  if (run.request.abilities().knowsWork) {
    workload_ = &findWorkload(catalogue_, run.request.workload);
  } else {
    workload_ = &madeUp_.emplace_back(workloadOf(catalogue_, run));
  }
}

/// Which curves a program has shows only once it has run.
void Session::followCurves() {
  const bool known = request_.paths == run_.request.paths && workload_->formula == run_.title;
  if (!request_.commands || known) return;
  request_.paths = run_.request.paths;
  request_.compare = run_.request.compare;
  describe(run_);
  analyse();
  Q_EMIT requestChanged();
}

void Session::adopt(Request request) {
  const bool sameAxis = request.workload == request_.workload && request.swept == request_.swept;
  if (request.settings != request_.settings || !fileName_.isEmpty()) pictures_.clear();
  if (request.workload != request_.workload) view_.phasePath.reset();
  request_ = std::move(request);
  if (!sameAxis) unpinBefore();
  if (!sameAxis || focus_ < request_.sizes.first || focus_ > request_.sizes.last)
    focus_ = middleSize(request_.sizes);
  pending_.clear();
  rest_.stop();
  paused_ = false;
  recoveredFile_.clear();
}

void Session::checkEdit(Request& request) const {
  const auto& compare = request.compare;
  if (compare &&
      (!request.has(compare->challenger) || !request.has(compare->baseline.value_or(compare->challenger))))
    request.compare.reset();
  if (request.across == request.swept) request.across.clear();
  if (request.commands) {
    request.gpu = kGpuAuto;
    request.recordedCpu = false;
    check(*request.commands);
    return workloadOf(catalogue_, {.request = request}).check(request);
  }
  if (!request.abilities().measuresAgain) {
    Request compared = request_;
    compared.compare = request.compare;
    copySources(compared, request);
    if (request != compared || request.compare == request_.compare)
      throw InputError{
          "these timings come from a file, which cannot measure; pick a workload, or time your program"};
    return workload_->check(request);
  }
  const WorkloadInfo& workload = findWorkload(catalogue_, request.workload);
  workload.check(request);
  for (const auto& parameter : workload.parameters) {
    const Value& value = request.settings.at(parameter.id);
    if (fileName_.isEmpty() || parameter.kind != Parameter::Kind::File || value == parameter.initial)
      continue;
    if (request.workload == request_.workload && value == request_.settings.at(parameter.id)) {
      throw InputError{fmt::format("a saved run keeps only the name of its {}, so choose {} again",
                                   parameter.id, parameter.text(value))};
    }
  }
}

/// What still holds stays on screen until the worker answers.
void Session::keepWhatHolds(const Request& before, bool wasFile) {
  const bool sameSource = !wasFile && sourcesOf(request_) == sourcesOf(before);
  const bool sameCurves = sameSource && request_.workload == before.workload &&
                          request_.swept == before.swept && request_.whatIf == before.whatIf &&
                          request_.commands == before.commands;
  const std::string answering = sameSource && !request_.commands ? run_.request.gpu : request_.gpu;
  run_.request = wanted();
  run_.request.gpu = answering;
  run_.request.kernel.reset();
  workload_->dropFolders(run_.request.settings);
  std::erase_if(run_.points, [&](const Point& point) {
    return !sameCurves || !run_.request.has(point.path) || !answers(*workload_, request_, point) ||
           (isOwn(point.path) && request_.kernel != before.kernel);
  });
  run_.mapPoints.clear();
  if (!sameCurves) run_.title = run_.timedWork = "";
  run_.sizeLabel = request_.commands ? "n" : "";
  if (!sameSource || request_.kernel != before.kernel || request_.commands != before.commands)
    run_.notes.clear();
  analyse();
}

void Session::edit(const std::function<void(Request&)>& change) {
  Request request = request_;
  if (!fileName_.isEmpty()) copySources(request, live_);
  try {
    change(request);
    checkEdit(request);
  } catch (const InputError& error) {
    Q_EMIT problem(qs(error.what()));
    Q_EMIT requestChanged();
    return;
  }
  const bool fresh = std::exchange(request.fresh, false);
  if (!request.abilities().measuresAgain) {
    request_.compare = run_.request.compare = request.compare;
    analyse();
  } else {
    // A program of the user's may take only the sizes that they listed.
    if (!request.commands) request.sizes.listed.clear();
    const Request before = request_;
    describe({.request = request,
              .title = request.commands == before.commands ? run_.title : "",
              .sizeLabel = "n"});
    adopt(std::move(request));
    live_ = request_;
    whole_.reset();
    keepWhatHolds(before, !std::exchange(fileName_, {}).isEmpty());
    Request asked = wanted();
    asked.fresh = fresh;
    submit(std::move(asked));
  }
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

void Session::begin(const WorkloadInfo& workload, const Demo& demo) {
  begin(workload.request(demo));
  if (demo.size) setFocus(*demo.size);
}

void Session::showRecovered(Run run, const QString& file) {
  show(std::move(run), "from before the crash");
  recoveredFile_ = file;
  publish();
}

void Session::show(Run run, const QString& fileName, std::shared_ptr<const Run> whole) {
  worker_.cancel();
  frame_.stop();
  describe(run);
  fileName_ = fileName;
  adopt(run.request);
  if (!request_.traced.empty())
    focus_ = std::clamp(request_.traced.front(), request_.sizes.first, request_.sizes.last);
  run_ = std::move(run);
  whole_ = std::move(whole);
  progress_ = {.finished = true};
  analyse();
  Q_EMIT problem({});
  Q_EMIT requestChanged();
  publish();
}

void Session::setWhatIf(const WhatIf& whatIf) {
  if (!fileName_.isEmpty() || !request_.usesModel()) return;
  live_.whatIf = request_.whatIf = run_.request.whatIf = whatIf;
  remodel(*workload_, model_, run_);
  analyse();
  // The CPU's sweep goes on once the slider rests, and nothing of the job for the old GPU is wanted.
  paused_ = false;
  interrupted_ = true;
  worker_.cancel();
  frame_.stop();
  rest_.start();
  publish();
}

void Session::tryOut(const Remedy& remedy, const Path& path) {
  if (remedy.path || !remedy.settings.empty())
    pinBefore("before: " + qs(workload_->label(path)), [&](const Path& each) { return each == path; });
  view_.phasePath.reset();
  if (remedy.path || !remedy.settings.empty())
    edit([&](Request& request) { apply(*workload_, remedy, path, request); });
  if (remedy.size) setFocus(*remedy.size);
}

void Session::submit(Request request) {
  pending_.clear();
  interrupted_ = false;
  swept_ = swept_ && request.focus;
  run_.unfinished = !swept_;
  progress_ = {.activity = "starting", .done = 0, .planned = 1};
  request.pictures = request.pictures && pictures_.empty();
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
  Request request = wanted();
  const auto known = [&](const Path& path) {
    const Point* point = run_.find(path, focus_);
    return point != nullptr && point->ok() &&
           (request.traced.empty() || !onGpu(path.route) || point->timeline.seconds > 0);
  };
  if (!fileName_.isEmpty() || !request.sizes.contains(focus_) ||
      (!interrupted_ && (paused_ || std::ranges::all_of(request.paths, known))))
    return Q_EMIT rested();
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
    // A job that a what-if slider stopped has no end left to report.
    progress_.finished = progress_.finished || std::exchange(interrupted_, false);
    worker_.cancel();
  } else {
    Q_EMIT problem({});
    submit(wanted());
  }
  analyse();
  publish();
}

void Session::remeasure() {
  edit([](Request& request) { request.fresh = true; });
}

void Session::look(const std::function<void(Viewpoint&)>& change) {
  const Request asked = wanted();
  const Viewpoint before = view_;
  change(view_);
  if (view_ == before) return;
  if (fileName_.isEmpty() && wanted() != asked) {
    paused_ = false;
    keepWhatHolds(request_, false);
    submit(wanted());
  }
  Q_EMIT viewChanged();
  publish();
}

void Session::pin(Pin pin) {
  if (pins_.size() == kMostPins)
    return Q_EMIT problem(QString{"at most %1 runs can be pinned"}.arg(kMostPins));
  pins_.push_back(std::move(pin));
  publish();
}

void Session::pinBefore(const QString& name, const std::function<bool(const Path&)>& kept) {
  std::vector<Path> paths = run_.request.paths;
  std::erase_if(paths, [&](const Path& path) { return !kept(path) || curveOf(run_, path).empty(); });
  if (paths.empty()) return;
  unpinBefore();
  pin({name, *workload_, run_, std::move(paths)});
}

void Session::unpinBefore() {
  std::erase_if(pins_, [](const Pin& pin) { return !pin.before.empty(); });
}

void Session::clearPins() {
  pins_.clear();
  publish();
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
    breakeven::apply(run_, update);
    if (const auto* pictures = std::get_if<std::vector<Picture>>(&update)) pictures_ = *pictures;
    if (const auto* progress = std::get_if<Progress>(&update)) progress_ = *progress;
  }
  run_.request.focus.reset();
  run_.request.fresh = run_.request.pictures = false;
  if (progress_.finished) frame_.stop();
  // Moving the slider must not run a kernel that crashed, or call a host that refused, over and over.
  paused_ = paused_ || !progress_.error.empty();
  if (progress_.finished && !paused_) swept_ = true;
  followCurves();
  analyse();
  if (!progress_.error.empty()) Q_EMIT problem(qs(progress_.error));
  publish();
}

void Session::analyse() {
  const bool live = fileName_.isEmpty();
  if (live) run_.unfinished = !swept_;
  findings_ = findingsOf(*workload_, run_);
  // While it goes on, the progress bar says so.
  if (live && !paused_) findings_.caveats.erase(Caveat::Unfinished);
}

void Session::publish() {
  urgent_ = false;
  published_ = now();
  Q_EMIT runChanged();
}

}  // namespace breakeven::ui
