#include "core/sources/borrowed.hpp"

#include <set>

#include "core/analysis/verdict.hpp"
#include "core/model/answers.hpp"
#include "core/narration/names.hpp"
#include "core/what_if/order.hpp"

namespace breakeven {
namespace {

std::string uncovered(const WorkloadInfo& workload, const Run& run, const Settings& nearest,
                      std::span<const Path> missing) {
  const Request& request = run.request;
  std::vector<std::string> culprits;
  for (const auto& [name, value] : request.settings) {
    if (name != request.swept && nearest.at(name) != value)
      culprits.push_back(workload.parameter(name).kind == Parameter::Kind::File
                             ? "your " + name
                             : fmt::format("{}={}", name, workload.parameter(name).text(value)));
  }
  if (!culprits.empty())
    return fmt::format("No recording covers {} with these settings.", fmt::join(culprits, ", "));
  const Names names{workload, run};
  for (const auto& path : missing) culprits.push_back(names.quoted(path));
  const auto hasTimes = [&](const Path& path) { return !curveOf(run, path).empty(); };
  const std::string_view where =
      std::ranges::any_of(missing, hasTimes) ? "at all of these sizes" : "at these settings and sizes";
  return fmt::format("No recording covers {} {}.", listOf(culprits), where);
}

bool isAt(const Run& recorded, const Request& request) {
  return recorded.request.swept == request.swept && recorded.request.settings == request.settings;
}

/// The recorded points that answer a request, at any size. Each curve comes from the run at its settings, or
/// else the one with the most points for it, and other runs only lengthen it: two runs differ a little, and
/// mixed they would make a sawtooth.
Run gather(const WorkloadInfo& workload, const Request& request, const std::vector<Run>& runs,
           std::span<const Path> paths) {
  Run whole{.request = request};
  whole.request.sizes = {1, kLargestQuantity};
  for (const auto& path : paths) {
    const auto inRange = [&](const Point& point) { return request.sizes.contains(whole.sizeOf(point)); };
    std::multimap<std::pair<bool, std::ptrdiff_t>, std::vector<Point>, std::greater<>> curves;
    for (const auto& run : runs) {
      std::vector<Point> curve;
      std::ranges::copy_if(run.points, std::back_inserter(curve), [&](const Point& point) {
        return point.path == path && answers(workload, whole.request, point);
      });
      const auto count = std::ranges::count_if(curve, inRange);
      curves.emplace(std::pair{isAt(run, request) && count > 1, count}, std::move(curve));
    }
    Sizes covered{kLargestQuantity, 0};
    for (const auto& [rank, curve] : curves) {
      const Sizes before = covered;
      for (const auto& point : curve) {
        const auto size = whole.sizeOf(point);
        if (before.contains(size) || (!point.ok() && whole.find(path, size) != nullptr)) continue;
        whole.add(point);
        if (point.ok()) covered = {std::min(covered.first, size), std::max(covered.last, size)};
      }
    }
  }
  return whole;
}

void addMachine(const WorkloadInfo& workload, const Recordings& recordings, const std::string& recording,
                Run& run) {
  const auto& runs = recordings.runs(recording, run.request.workload);
  // A recording's runs may come from several machines of a kind, and only one measured the roofs.
  const Machine withRoofs = recordings.machine(recording);
  const auto fit = [&](const Run& recorded) {
    const auto answering = [&](const Point& point) { return answers(workload, run.request, point); };
    return std::pair{isAt(recorded, run.request), std::ranges::count_if(recorded.points, answering)};
  };
  const auto chief = std::ranges::max_element(runs, {}, fit);
  Machine& machine = run.machines.emplace_back(runs.empty() ? withRoofs : chief->machines.front());
  machine.gpuRoofs = withRoofs.gpuRoofs;
  if (machine.cpu.cacheBytes == withRoofs.cpu.cacheBytes) machine.cpuRoofs = withRoofs.cpuRoofs;
}

/// The recorded point at a size, or one between two recorded sizes that are close to each other.
std::optional<Point> recordedAt(const WorkloadInfo& workload, const Run& whole, const Path& path,
                                std::int64_t size) {
  if (const Point* known = whole.find(path, size)) return *known;
  const Curve curve = curveOf(whole, path);
  auto point = pointAt(curve, static_cast<double>(size));
  if (!point) return std::nullopt;
  const auto above = std::ranges::upper_bound(curve, static_cast<double>(size), {}, &CurvePoint::size);
  if (!areClose(std::prev(above)->size, above->size)) return std::nullopt;
  point->settings[whole.request.swept] = size;
  point->work = workload.work(with(whole.request.settings, whole.request.swept, size));
  return point;
}

/// What the recording has of one path within the request's sizes.
struct Recorded {
  std::vector<Point> points;
  /// They answer the request. A stray point of another sweep does not.
  bool covers = false;
};

Recorded recordedOf(const WorkloadInfo& workload, const Request& request, const Run& whole,
                    const Path& path) {
  const Sizes& sizes = request.sizes;
  std::set<std::int64_t> wanted{sizes.listed.begin(), sizes.listed.end()};
  if (wanted.empty()) wanted = {sizes.first, sizes.last};
  for (const auto& point : whole.points) {
    if (point.path == path && sizes.contains(whole.sizeOf(point))) wanted.insert(whole.sizeOf(point));
  }
  Recorded recorded;
  for (const auto size : wanted) {
    if (auto point = recordedAt(workload, whole, path, size)) recorded.points.push_back(std::move(*point));
  }
  const auto close = [&](const Point& point, const Point& next) {
    return areClose(static_cast<double>(whole.sizeOf(point)), static_cast<double>(whole.sizeOf(next)));
  };
  const bool swept =
      sizes.listed.empty() && std::ranges::adjacent_find(recorded.points, close) != recorded.points.end();
  const bool wantsSinglePoints = !sizes.listed.empty() || sizes.first == sizes.last;
  recorded.covers = swept || (wantsSinglePoints && recorded.points.size() == wanted.size());
  return recorded;
}

void addGapsAtListedSizes(const WorkloadInfo& workload, const std::string& recording, const Path& path,
                          Run& run) {
  for (const auto size : run.request.sizes.listed) {
    if (run.find(path, size) != nullptr) continue;
    Point gap = blankPoint(workload, run.request, size, path);
    gap.machine = recording;
    gap.origin = Origin::Recorded;
    gap.status = Status::Skipped;
    gap.reason = "no recording covers this size and these settings";
    run.add(gap);
  }
}

/// Returns the paths that the recording does not cover.
std::vector<Path> addRecorded(const WorkloadInfo& workload, const Recordings& recordings,
                              const std::string& recording, std::span<const Path> paths, Run& run) {
  const Request& request = run.request;
  addMachine(workload, recordings, recording, run);
  const Run whole = gather(workload, request, recordings.runs(recording, request.workload), paths);
  std::vector<Path> missing;
  double last = 0;
  for (const auto& path : paths) {
    const Recorded recorded = recordedOf(workload, request, whole, path);
    for (const auto& point : recorded.points) run.add(point);
    if (!recorded.covers) missing.push_back(path);
    if (const Curve curve = curveOf(run, path); !curve.empty()) last = std::max(last, curve.back().size);
    addGapsAtListedSizes(workload, recording, path, run);
  }
  const bool endsEarly = last > 0 && last * 2 <= static_cast<double>(request.sizes.last);
  if (recordings.runs(recording, request.workload).empty()) {
    run.notes.push_back(fmt::format("The recording lacks “{}”.", workload.title));
  } else if (!missing.empty()) {
    Request recorded = request;
    recorded.gpu = recording;
    run.notes.push_back(uncovered(workload, run, recordings.nearest(recorded), missing));
  } else if (endsEarly && request.sizes.listed.empty()) {
    run.notes.push_back(
        fmt::format("At these settings, the recording ends at {}.", workload.phrase(request.swept, last)));
  }
  return missing;
}

/// Replaces what the recording has of a path by the model's curve, so that a curve has one origin. Returns
/// whether the model could describe any of it.
bool standIn(const WorkloadInfo& workload, const Recordings& recordings, Model& model, const Path& path,
             Run& run) {
  const Request& request = run.request;
  const GpuPreset* preset = whatif::presetOfRecording(request.gpu);
  if (preset == nullptr || !onGpu(path.route)) return false;
  std::vector<Point> points = model.curve(workload, request, *preset, path);
  const bool describes = std::ranges::any_of(points, &Point::ok);
  if (describes) {
    std::vector<Path> related;
    related.reserve(workload.routes.size());
    for (const Route route : workload.routes) related.push_back({route, path.variant});
    const Run recorded = gather(workload, request, recordings.runs(request.gpu, request.workload), related);
    keepInOrder(recorded, points);
    std::erase_if(run.points, [&](const Point& point) { return point.path == path; });
  } else if (!curveOf(run, path).empty()) {
    return false;
  }
  for (auto& point : points) run.add(std::move(point));
  return describes;
}

}  // namespace

void remodel(const WorkloadInfo& workload, Model& model, Run& run) {
  const GpuPreset& preset = *findPreset(run.request.gpu);
  std::erase_if(run.points, [](const Point& point) { return onGpu(point.path.route); });
  std::erase_if(run.machines, [&](const Machine& machine) { return machine.id == preset.id; });
  run.machines.push_back(model.machine(preset, run.request.whatIf));
  for (const auto& path : run.request.paths) {
    if (onGpu(path.route))
      std::ranges::move(model.curve(workload, run.request, preset, path), std::back_inserter(run.points));
  }
  run.sort();
}

void addBorrowed(const WorkloadInfo& workload, const Recordings& recordings, Model& model,
                 std::span<const Path> paths, Run& run) {
  const Request& request = run.request;
  if (request.usesModel()) {
    std::vector<Path> onCpu;
    std::ranges::copy_if(paths, std::back_inserter(onCpu), std::not_fn(onGpu), &Path::route);
    if (!onCpu.empty()) addRecorded(workload, recordings, whatif::kCalibration, onCpu, run);
    return remodel(workload, model, run);
  }
  bool modelled = false;
  for (const auto& path : addRecorded(workload, recordings, request.gpu, paths, run)) {
    if (standIn(workload, recordings, model, path, run)) modelled = true;
  }
  if (!modelled) return;
  const bool unchecked = recordings.runs(whatif::kCalibration, request.workload).empty();
  run.notes.back() +=
      unchecked ? " The model stands in for the GPU, with an estimate that no measurement has checked."
                : " The model stands in for the GPU.";
}

}  // namespace breakeven
