#include "ui/state/session.hpp"

#include "core/analysis/wastes.hpp"
#include "core/sources/borrowed.hpp"
#include "ui/common/text.hpp"
#include "ui/state/edits.hpp"

namespace breakeven::ui {
namespace {

constexpr std::size_t kMostPins = 30;

}  // namespace

Session::Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first)
    : catalogue_{catalogue},
      recordings_{recordings},
      model_{recordings},
      request_{first},
      lastLive_{first},
      document_{catalogue, first},
      focus_{middleSize(first.sizes)},
      job_{source, [this](const Update& update) { return isUrgent(update); }} {
  connect(&job_, &LiveJob::arrived, this, &Session::take);
  rest_.setInterval(25);
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, &Session::measureFocus);
}

std::shared_ptr<const Run> Session::wholeRun() const {
  const auto whole = file().value_or(Document::File{}).whole;
  return whole ? whole : std::make_shared<Run>(run());
}

Request Session::wanted() const {
  if (!request_.abilities().knowsWork) return request_;
  return requestFor(view_, findWorkload(catalogue_, request_.workload), request_, focus_, mapParameters());
}

std::vector<const Parameter*> Session::mapParameters() const {
  if (!request_.abilities().knowsWork) return workload().mapParameters(request_.swept);
  auto offered = findWorkload(catalogue_, request_.workload).mapParameters(request_.swept);
  if (!request_.recordedCpu || showsFile()) return offered;
  Request recorded = request_;
  if (!recorded.usesRecording()) recorded.gpu = whatif::kCalibration;
  std::erase_if(offered, [&](const Parameter* each) { return !recordings_.varies(recorded, each->id); });
  return offered;
}

void Session::reporting(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    Q_EMIT problem(qs(error.what()));
  }
}

void Session::adopt(Request request) {
  const bool sameAxis = request.workload == request_.workload && request.swept == request_.swept;
  if (request.workload != request_.workload) {
    view_.phasePath.reset();
    view_.against.reset();
    view_.line = {};
  }
  request_ = std::move(request);
  if (!sameAxis) unpinBefore();
  const bool outOfRange = focus_ < request_.sizes.first || focus_ > request_.sizes.last;
  if (!sameAxis || outOfRange) focus_ = middleSize(request_.sizes);
  rest_.stop();
  paused_ = false;
}

void Session::edit(const std::function<void(Request&)>& change) {
  Request request = request_;
  if (showsFile()) copySources(request, lastLive_);
  try {
    change(request);
    settleEdit(catalogue_, document_, request_, request);
  } catch (const InputError& error) {
    Q_EMIT problem(qs(error.what()));
    Q_EMIT requestChanged();
    return;
  }
  if (request.abilities().measuresAgain) {
    const bool fresh = std::exchange(request.fresh, false);
    const Request before = request_;
    adopt(std::move(request));
    lastLive_ = request_;
    Request asked = wanted();
    document_.redirect(before, request_, asked);
    asked.fresh = fresh;
    submit(std::move(asked));
  } else {
    request_.compare = request.compare;
    document_.change([&](Run& shown) { shown.request.compare = request.compare; });
  }
  analyse();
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
  Request wanted = workload.request(demo);
  const VramRules vram = workload.demand(wanted.settings, "").vram;
  // OpenCL cannot spill, and streaming has a cliff too.
  if (vram.budgeted() && request_.usesOpenCl()) {
    for (const auto& [name, value] : vram.streaming) wanted.settings[name] = value;
  }
  begin(std::move(wanted));
  if (demo.size) setFocus(*demo.size);
}

void Session::show(Run run, Document::File file) {
  job_.abandon();
  job_.clear();
  adopt(run.request);
  if (!request_.traced.empty())
    focus_ = std::clamp(request_.traced.front(), request_.sizes.first, request_.sizes.last);
  document_.open(std::move(run), std::move(file));
  countForFile();
  analyse();
  Q_EMIT problem({});
  Q_EMIT requestChanged();
  publish();
}

void Session::setWhatIf(const WhatIf& whatIf) {
  if (showsFile() || !request_.usesModel()) return;
  request_.whatIf = whatIf;
  lastLive_.whatIf = whatIf;
  document_.change([&](Run& shown) {
    shown.request.whatIf = whatIf;
    remodel(workload(), model_, shown);
  });
  analyse();
  // The CPU's sweep goes on once the slider rests, and nothing of the job for the old GPU is wanted.
  paused_ = false;
  interrupted_ = true;
  job_.abandon();
  rest_.start();
  publish();
}

void Session::tryOut(const Remedy& remedy, const Path& path) {
  const bool changesRequest = remedy.path || !remedy.settings.empty();
  view_.phasePath.reset();
  if (changesRequest) {
    pinBefore("before: " + qs(workload().label(path)), [&](const Path& each) { return each == path; });
    edit([&](Request& request) { apply(workload(), remedy, path, request); });
  }
  if (remedy.size) setFocus(*remedy.size);
}

void Session::submit(Request request) {
  interrupted_ = false;
  swept_ = swept_ && request.focus;
  document_.change([&](Run& shown) { shown.unfinished = !swept_; });
  request.pictures = request.pictures && pictures().empty();
  request.surveysGpus = true;
  job_.start(std::move(request));
}

void Session::setFocus(std::int64_t size) {
  size = std::clamp(size, request_.sizes.first, request_.sizes.last);
  if (size == focus_) return;
  focus_ = size;
  rest_.start();
  Q_EMIT focusChanged();
}

bool Session::lacksCounts(const Request& request) const {
  const auto isCounted = [&](const std::string& variant) {
    return std::ranges::any_of(inspections(), [&](const Inspection& each) {
      return each.variant == variant && each.size == focus_;
    });
  };
  return !std::ranges::all_of(variantsToCount(workload(), request), isCounted);
}

void Session::countForFile() {
  Request request = wanted();
  const bool namesFiles = workload().withoutFiles(request.settings) != request.settings;
  if (request.counting != Counting::All || namesFiles || !lacksCounts(request)) return;
  request.counting = Counting::Only;
  request.gpu = kGpuNone;
  job_.start(std::move(request));
}

void Session::measureFocus() {
  if (showsFile()) countForFile();
  Request request = wanted();
  const auto isKnown = [&](const Path& path) {
    const Point* point = run().find(path, focus_);
    const bool needsTimeline = !request.traced.empty() && onGpu(path.route);
    return point != nullptr && point->ok() && (!needsTimeline || point->timeline.seconds > 0);
  };
  const bool canMeasure = !showsFile() && request.sizes.contains(focus_);
  const bool lacksAny = !std::ranges::all_of(request.paths, isKnown) || lacksCounts(request);
  const bool wantsMeasuring = interrupted_ || (!paused_ && lacksAny);
  if (!canMeasure || !wantsMeasuring) return Q_EMIT rested();
  request.focus = focus_;
  submit(std::move(request));
}

void Session::setDragging(bool dragging) {
  dragging_ = dragging;
  if (!dragging) publish();
}

void Session::setPaused(bool paused) {
  if (paused == paused_ || showsFile()) return;
  paused_ = paused;
  if (paused) {
    if (interrupted_) job_.markFinished();
    interrupted_ = false;
    job_.cancel();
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
  if (!showsFile() && wanted() != asked) {
    paused_ = false;
    document_.redirect(request_, request_, wanted());
    submit(wanted());
    analyse();
  }
  if (showsFile()) countForFile();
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
  std::vector<Path> paths = run().request.paths;
  std::erase_if(paths, [&](const Path& path) { return !kept(path) || curveOf(run(), path).empty(); });
  if (paths.empty()) return;
  unpinBefore();
  pin({name, workload(), run(), std::move(paths)});
}

void Session::unpinBefore() {
  std::erase_if(pins_, [](const Pin& pin) { return !pin.before.empty(); });
}

void Session::clearPins() {
  pins_.clear();
  publish();
}

bool Session::isUrgent(const Update& update) const {
  if (const auto* point = std::get_if<Point>(&update)) return run().sizeOf(*point) == focus_;
  if (std::holds_alternative<Inspection>(update)) return true;
  return std::holds_alternative<Run>(update) && !dragging_;
}

void Session::take(const std::vector<Update>& updates) {
  const WorkloadInfo* before = &workload();
  document_.take(updates);
  // Moving the slider must not run a kernel that crashed, or call a host that refused, over and over.
  const std::string error = progress().error;
  if (!error.empty()) paused_ = true;
  if (progress().finished && !paused_) swept_ = true;
  analyse();
  const bool hasNewCurves = &workload() != before;
  if (hasNewCurves) {
    request_.paths = run().request.paths;
    request_.compare = run().request.compare;
    Q_EMIT requestChanged();
  }
  if (!error.empty()) Q_EMIT problem(qs(error));
  publish();
}

void Session::analyse() {
  if (!showsFile()) document_.change([&](Run& shown) { shown.unfinished = !swept_; });
  document_.analyse(!showsFile() && !paused_);
}

void Session::publish() {
  job_.noteShown();
  Q_EMIT runChanged();
}

}  // namespace breakeven::ui
