#include "core/sources/borrowed.hpp"

#include "core/model/answers.hpp"

namespace breakeven {
namespace {

std::string uncovered(const WorkloadInfo& workload, const Request& request, const Settings& nearest,
                      std::span<const Path> missing) {
  std::vector<std::string> culprits;
  for (const auto& [name, value] : request.settings) {
    if (nearest.at(name) != value)
      culprits.push_back(workload.parameter(name).kind == Parameter::Kind::File
                             ? "your " + name
                             : fmt::format("{}={}", name, workload.parameter(name).text(value)));
  }
  if (!culprits.empty())
    return fmt::format("{}{} with these settings.", kNotRecorded, fmt::join(culprits, ", "));
  for (const auto& path : missing) culprits.push_back(id(path));
  return fmt::format("{}{} at these settings and sizes.", kNotRecorded, fmt::join(culprits, ", "));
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
      const bool same = run.request.swept == request.swept && run.request.settings == request.settings;
      const auto count = std::ranges::count_if(curve, inRange);
      curves.emplace(std::pair{same && count > 1, count}, std::move(curve));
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

/// The two points around a size that lies between them, or none.
std::span<const CurvePoint> neighboursOf(const Curve& curve, std::int64_t size) {
  const auto above = std::ranges::lower_bound(curve, static_cast<double>(size), {}, &CurvePoint::size);
  if (above == curve.begin() || above == curve.end() || above->size == static_cast<double>(size)) return {};
  return {std::prev(above), 2};
}

void addMachine(const Recordings& recordings, const std::string& recording, Run& run) {
  const auto& runs = recordings.runs(recording, run.request.workload);
  // A recording's runs may come from several machines of a kind, and only one measured the roofs.
  const Machine withRoofs = recordings.machine(recording);
  Machine& machine = run.machines.emplace_back(runs.empty() ? withRoofs : runs.front().machines.front());
  machine.gpuRoofs = withRoofs.gpuRoofs;
  if (machine.cpu.cacheBytes == withRoofs.cpu.cacheBytes) machine.cpuRoofs = withRoofs.cpuRoofs;
}

/// Returns the paths that the recording has no curve for.
std::vector<Path> addRecorded(const WorkloadInfo& workload, const Recordings& recordings,
                              const std::string& recording, std::span<const Path> paths, Run& run) {
  const Request& request = run.request;
  addMachine(recordings, recording, run);
  const Run whole = gather(workload, request, recordings.runs(recording, request.workload), paths);
  for (const auto& point : whole.points) {
    if (request.sizes.contains(whole.sizeOf(point))) run.add(point);
  }
  std::vector<Path> missing;
  double last = 0;
  for (const auto& path : paths) {
    const Curve all = curveOf(whole, path);
    // A GPU's curve reaches each end of the range through the recorded point beyond it.
    for (const auto end : {request.sizes.first, request.sizes.last}) {
      if (!onGpu(path.route) || !request.sizes.listed.empty()) break;
      for (const auto& neighbour : neighboursOf(all, end)) run.add(*neighbour.point);
    }
    // Of listed sizes, the model takes all or none, so that a curve has one origin.
    const bool between =
        onGpu(path.route) && whatif::presetOfRecording(recording) != nullptr &&
        std::ranges::any_of(request.sizes.listed, [&](auto size) { return run.find(path, size) == nullptr; });
    if (between || (request.sizes.listed.empty() ? std::ranges::count(run.points, path, &Point::path) == 0
                                                 : all.empty()))
      missing.push_back(path);
    if (const Curve curve = curveOf(run, path); !curve.empty()) last = std::max(last, curve.back().size);
    for (const auto size : request.sizes.listed) {
      if (run.find(path, size) != nullptr) continue;
      Point gap = blankPoint(workload, request, size, path);
      gap.machine = recording;
      gap.origin = Origin::Recorded;
      const auto near = neighboursOf(all, size);
      gap.status = Status::Skipped;
      gap.reason = near.empty() ? "no recording covers this size and these settings"
                                : fmt::format("the nearest recorded sizes are {:.0f} and {:.0f}",
                                              near[0].size, near[1].size);
      run.add(gap);
    }
  }
  if (!missing.empty()) {
    Request recorded = request;
    recorded.gpu = recording;
    run.notes.push_back(uncovered(workload, request, recordings.nearest(recorded), missing));
  } else if (last > 0 && last * 2 <= static_cast<double>(request.sizes.last) &&
             request.sizes.listed.empty()) {
    run.notes.push_back(
        fmt::format("At these settings, the recording ends at {}.", workload.phrase(request.swept, last)));
  }
  return missing;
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
  const GpuPreset* preset = whatif::presetOfRecording(request.gpu);
  bool modelled = false;
  for (const auto& path : addRecorded(workload, recordings, request.gpu, paths, run)) {
    if (preset == nullptr || !onGpu(path.route)) continue;
    for (auto& point : model.curve(workload, request, *preset, path)) {
      modelled = modelled || point.ok();
      if (point.ok() || run.find(path, run.sizeOf(point)) == nullptr) run.add(std::move(point));
    }
  }
  if (modelled)
    run.notes.back() += request.sizes.listed.empty()
                            ? " The model stands in for it."
                            : " The model stands in for it; a range gives the recorded sizes.";
}

}  // namespace breakeven
