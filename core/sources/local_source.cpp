#include "core/sources/local_source.hpp"

#include <utility>

#include "core/analysis/curve.hpp"
#include "core/measure/planner.hpp"
#include "core/measure/roofs.hpp"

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

/// The recorded points that answer a request, at any size. Each curve comes from the run with the most points
/// for it, and other runs only lengthen it: two runs differ a little, and mixed they would make a sawtooth.
Run gather(const WorkloadInfo& workload, const Request& request, const std::vector<Run>& runs,
           std::span<const Path> paths) {
  Run whole{.request = request};
  whole.request.sizes = {1, kLargestQuantity};
  for (const auto& path : paths) {
    std::vector<std::vector<Point>> curves(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
      std::ranges::copy_if(runs[i].points, std::back_inserter(curves[i]), [&](const Point& point) {
        return point.path == path && answers(workload, whole.request, point);
      });
    }
    const auto inRange = [&](const Point& point) { return request.sizes.contains(whole.sizeOf(point)); };
    std::ranges::stable_sort(curves, std::greater{},
                             [&](const auto& curve) { return std::ranges::count_if(curve, inRange); });
    Sizes covered{kLargestQuantity, 0};
    for (const auto& curve : curves) {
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

/// A folder's name often holds its user's, so only a file's own name leaves the source.
void dropFolders(const WorkloadInfo& workload, Settings& settings) {
  for (auto& [name, value] : settings) {
    if (workload.parameter(name).kind == Parameter::Kind::File)
      value = std::filesystem::path{std::get<std::string>(value)}.filename().string();
  }
}

}  // namespace

Machine LocalSource::localMachine() const {
  Machine machine = bench_.machine();
  machine.cpuRoofs = cpuRoofs_;
  machine.gpuRoofs = gpuRoofs_;
  return machine;
}

void LocalSource::addExtras(const WorkloadInfo& workload, const Run& run, std::span<const Path> live,
                            const Steering& steering, const Send& send) try {
  const Request& request = run.request;

  if (request.pictures && workload.pictureSize > 0) {
    send(Progress{"drawing the picture", 0, 1});
    send(bench_.pictures(workload, with(request.settings, "size", workload.pictureSize), steering));
  }
  for (const bool gpu : {false, true}) {
    auto& roofs = gpu ? gpuRoofs_ : cpuRoofs_;
    if (!request.roofs || roofs || live.empty() ||
        (gpu && (request.gpu != kGpuLive || !bench_.machine().gpu)))
      continue;
    send(Progress{"measuring the peaks", 0, 1});
    roofs = measureRoofs(catalogue_, store_, bench_.machine(), gpu, steering);
    send(localMachine());
  }
} catch (const Interrupted&) {
  return;
}

void LocalSource::forgetChangedFiles(const WorkloadInfo& workload, const Settings& settings) {
  for (const auto& parameter : workload.parameters) {
    if (parameter.kind != Parameter::Kind::File) continue;
    const std::string file = choice(settings, parameter.id);
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(file, missing);
    if (std::exchange(written_.try_emplace(file, time).first->second, time) != time) store_.forget(workload);
  }
}

void LocalSource::chooseGpu(Run& run) {
  Request& request = run.request;
  const auto ids = recordings_.ids();
  if (request.usesRecording() && std::ranges::find(ids, request.gpu) == ids.end()) {
    std::vector<std::string> choices{std::string{kGpuLive}, std::string{kGpuNone}};
    choices.insert(choices.end(), ids.begin(), ids.end());
    throw unknown("GPU", request.gpu, choices);
  }
  if (request.recordedCpu && request.gpu == kGpuAuto && !ids.empty()) request.gpu = ids.front();
  if (request.usesRecording() || request.gpu == kGpuNone) return;
  if (std::ranges::none_of(request.paths, onGpu, &Path::route)) return;

  const auto problem = bench_.gpuProblem();
  if (problem && request.gpu == kGpuAuto && !ids.empty()) {
    request.gpu = ids.front();
    run.notes.push_back(fmt::format("{}{}. The GPU times come from a recording.", kNoLiveGpu, *problem));
    return;
  }
  request.gpu = kGpuLive;
  if (problem) run.notes.push_back(fmt::format("{}{}.", kNoLiveGpu, *problem));
}

void LocalSource::addRecorded(const WorkloadInfo& workload, std::span<const Path> paths, Run& run) const {
  const Request& request = run.request;
  const auto& runs = recordings_.runs(request.gpu, request.workload);
  // A recording's runs may come from several machines of a kind, and only one measured the roofs.
  const Machine withRoofs = recordings_.machine(request.gpu);
  Machine& machine = run.machines.emplace_back(runs.empty() ? withRoofs : runs.front().machines.front());
  machine.gpuRoofs = withRoofs.gpuRoofs;
  if (machine.cpu.cacheBytes == withRoofs.cpu.cacheBytes) machine.cpuRoofs = withRoofs.cpuRoofs;
  const Run whole = gather(workload, request, runs, paths);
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
    if (request.sizes.listed.empty() ? std::ranges::count(run.points, path, &Point::path) == 0 : all.empty())
      missing.push_back(path);
    if (const Curve curve = curveOf(run, path); !curve.empty()) last = std::max(last, curve.back().size);
    for (const auto size : request.sizes.listed) {
      if (run.find(path, size) != nullptr) continue;
      Point gap = blankPoint(workload, request, size, path);
      gap.machine = request.gpu;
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
    run.notes.push_back(uncovered(workload, request, recordings_.nearest(request), missing));
  } else if (last > 0 && last * 2 <= static_cast<double>(request.sizes.last) &&
             request.sizes.listed.empty()) {
    run.notes.push_back(
        fmt::format("At these settings, the recording ends at {}.", workload.phrase(request.swept, last)));
  }
}

std::vector<Point> LocalSource::measure(const WorkloadInfo& workload, const Run& run,
                                        std::span<const Path> paths, const Step& step,
                                        const Steering& steering) {
  std::vector<Path> wanted;
  std::vector<Point> points;
  const auto addGap = [&](const Path& path, Status status, const char* reason) {
    Point& gap = points.emplace_back(blankPoint(workload, run.request, step.size, path));
    gap.status = status;
    gap.reason = reason;
  };
  for (const auto& path : paths) {
    if (!step.covers(path) || run.find(path, step.size) != nullptr) continue;
    if (onGpu(path.route) && run.request.gpu == kGpuNone) {
      addGap(path, Status::Skipped, "the GPU is switched off");
    } else {
      wanted.push_back(path);
    }
  }
  try {
    std::ranges::move(store_.measure(workload, run.request, step, wanted, steering),
                      std::back_inserter(points));
  } catch (const Interrupted&) {
    for (const auto& path : wanted) addGap(path, Status::Cancelled, "the sweep was stopped");
  }
  return points;
}

void LocalSource::serve(const Request& request, const Steering& steering, const Send& send) {
  const WorkloadInfo& workload = findWorkload(catalogue_, request.workload);
  workload.check(request);
  if (request.fresh) {
    store_.forget(workload);
    cpuRoofs_ = gpuRoofs_ = std::nullopt;
  }

  Run run{.request = request};
  run.request.settings.merge(workload.defaults());
  // This reads any file that the settings name, so a bad one is refused before anything is measured.
  for (const auto size : {request.sizes.first, request.sizes.last})
    workload.work(with(run.request.settings, request.swept, size));
  forgetChangedFiles(workload, run.request.settings);
  chooseGpu(run);
  sweep(workload, std::move(run), steering, [&](Update update) {
    if (auto* point = std::get_if<Point>(&update)) dropFolders(workload, point->settings);
    if (auto* start = std::get_if<Run>(&update)) {
      dropFolders(workload, start->request.settings);
      for (auto& point : start->points) dropFolders(workload, point.settings);
    }
    send(std::move(update));
  });
}

void LocalSource::sweep(const WorkloadInfo& workload, Run run, const Steering& steering, const Send& send) {
  const Request& request = run.request;
  std::vector<Path> live;
  std::vector<Path> recorded;
  for (const auto& path : request.paths) {
    (run.request.usesRecording() && (onGpu(path.route) || request.recordedCpu) ? recorded : live)
        .push_back(path);
  }
  run.machines.push_back(localMachine());
  if (!recorded.empty()) addRecorded(workload, recorded, run);
  for (auto& point : store_.known(workload, run.request, live)) {
    if (!onGpu(point.path.route) || request.gpu != kGpuNone) run.add(std::move(point));
  }
  send(run);
  addExtras(workload, run, live, steering, send);

  for (int done = 0; !steering.cancelled(); ++done) {
    const auto steps = planSteps(workload, run, live);
    if (steps.empty()) break;
    const Step& step = steps.front();
    send(Progress{std::string{step.purpose}, done, done + static_cast<int>(steps.size())});
    for (const auto& point : measure(workload, run, live, step, steering)) {
      run.add(point);
      send(point);
    }
    if (Machine machine = localMachine(); machine != run.machines.front()) {
      run.machines.front() = machine;
      send(std::move(machine));
    }
  }
}

}  // namespace breakeven
