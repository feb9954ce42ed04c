#include "core/sources/local_source.hpp"

#include "core/analysis/map.hpp"
#include "core/measure/roofs.hpp"

namespace breakeven {
namespace {

void dropFolders(const WorkloadInfo& workload, Point& point) {
  const Settings before = point.settings;
  workload.dropFolders(point.settings);
  // A reason may quote a file that could not be read.
  for (const auto& [name, value] : before) {
    if (value == point.settings.at(name)) continue;
    const auto& file = std::get<std::string>(value);
    if (const auto at = point.reason.find(file); at != std::string::npos)
      point.reason.replace(at, file.size(), choice(point.settings, name));
  }
}

void dropPrivateParts(const WorkloadInfo& workload, Update& update) {
  if (auto* point = std::get_if<Point>(&update)) dropFolders(workload, *point);
  if (auto* start = std::get_if<Run>(&update)) {
    workload.dropFolders(start->request.settings);
    for (auto& point : start->points) dropFolders(workload, point);
    start->request.kernel.reset();
  }
}

/// The first note says why there is no live GPU, and this adds what takes its place.
void nameStandIn(Run& run) {
  const auto isRecorded = [](const Point& point) { return point.ok() && point.origin == Origin::Recorded; };
  const bool modelled = std::ranges::count(run.points, Origin::Modelled, &Point::origin) > 0;
  if (std::ranges::any_of(run.points, isRecorded))
    run.notes.front() +=
        modelled ? " Some GPU times come from a recording." : " The GPU times come from a recording.";
}

}  // namespace

Machine LocalSource::localMachine() const {
  Machine machine = bench_.machine();
  machine.cpuRoofs = cpuRoofs_;
  machine.gpuRoofs = gpuRoofs_;
  return machine;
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
    for (const auto& preset : gpuPresets()) choices.push_back(preset.id);
    throw unknown("GPU", request.gpu, choices);
  }
  if (!request.usesModel()) request.whatIf = {};
  if (request.recordedCpu && request.gpu == kGpuAuto && !ids.empty()) request.gpu = ids.front();
  if (request.borrowsGpu() || request.gpu == kGpuNone ||
      std::ranges::none_of(request.paths, onGpu, &Path::route))
    return;
  if (std::exchange(device_, request.device) != request.device) {
    store_.forget([](const Path& path) { return onGpu(path.route); });
    gpuRoofs_.reset();
    adopted_.reset();
  }
  const auto problem = bench_.gpuProblem(device_);
  // A GPU that worked and then failed stays the source, so that its points stay too.
  const bool borrows = problem && !bench_.machine().gpu && request.gpu == kGpuAuto && !ids.empty();
  request.gpu = borrows ? ids.front() : kGpuLive;
  if (problem) run.notes.push_back(fmt::format("No live GPU: {}.", *problem));
}

void LocalSource::adoptKernel(const Job& job, Run& run) {
  const Request& request = run.request;
  if (!request.kernel || std::ranges::none_of(request.paths, isOwn)) return;
  const bool live = request.gpu == kGpuLive && !bench_.gpuProblem(device_);
  if (const std::tuple wanted{*request.kernel, job.workload.id, live}; adopted_ != wanted) {
    adopted_.reset();
    store_.forget(isOwn);
    job.send(Progress{"compiling and checking " + request.kernel->name, 0, 0});
    kernelNote_ = bench_.adopt(job.workload, *request.kernel, live, job.steering);
    adopted_ = wanted;
  }

  run.notes.push_back(kernelNote_);
}

std::vector<Path> LocalSource::addKnown(const WorkloadInfo& workload, Run& run) {
  const Request& request = run.request;
  std::vector<Path> live;
  std::vector<Path> borrowed;
  for (const auto& path : request.paths)
    (request.borrowsGpu() && (onGpu(path.route) || request.recordedCpu) &&
             (request.usesModel() || !isOwn(path))
         ? borrowed
         : live)
        .push_back(path);
  run.machines.push_back(localMachine());
  if (!borrowed.empty()) addBorrowed(workload, recordings_, model_, borrowed, run);
  for (auto& point : store_.known(workload, request, live)) {
    if ((!onGpu(point.path.route) || request.gpu == kGpuLive) && (request.kernel || !isOwn(point.path)))
      run.add(std::move(point));
  }
  return live;
}

void LocalSource::addExtras(const Job& job, const Request& request, bool measures) {
  if (request.pictures && job.workload.pictureSize > 0) {
    job.send(Progress{"drawing the picture", 0, 1});
    job.send(bench_.pictures(job.workload, with(request.settings, "size", job.workload.pictureSize),
                             job.steering));
  }
  for (const bool gpu : {false, true}) {
    auto& roofs = gpu ? gpuRoofs_ : cpuRoofs_;
    if (!request.roofs || roofs || !measures || (gpu && (request.gpu != kGpuLive || !bench_.machine().gpu)))
      continue;
    job.send(Progress{"measuring the peaks", 0, 1});
    roofs = measureRoofs(catalogue_, store_, bench_.machine(), gpu, job.steering);
    job.send(localMachine());
  }
}

void LocalSource::measure(const Job& job, Run& run, std::span<const Path> paths, const Step& step) {
  std::vector<Path> wanted;
  std::vector<Point> points;
  const auto addGap = [&](const Path& path, Status status, const char* reason) {
    Point& gap = points.emplace_back(blankPoint(job.workload, run.request, step.size, path));
    gap.status = status;
    gap.reason = reason;
  };
  for (const auto& path : paths) {
    if (!step.covers(path) || run.find(path, step.size) != nullptr) continue;
    if (onGpu(path.route) && run.request.gpu == kGpuNone) {
      addGap(path, Status::Skipped, "the GPU is switched off");
    } else if (isOwn(path) && run.request.borrowsGpu()) {
      addGap(path, Status::Skipped, "it takes a live GPU to run your kernel");
    } else if (isOwn(path) && !run.request.kernel) {
      addGap(path, Status::Skipped, "no kernel of your own is chosen");
    } else {
      wanted.push_back(path);
    }
  }
  try {
    std::ranges::move(store_.measure(job.workload, run.request, step, wanted, job.steering),
                      std::back_inserter(points));
  } catch (const Interrupted&) {
    for (const auto& path : wanted) addGap(path, Status::Cancelled, "the sweep was stopped");
  }
  for (const auto& point : points) report(job, run, point);
}

void LocalSource::report(const Job& job, Run& run, const Point& point) {
  if (run.request.kernel && point.status == Status::Failed && onGpu(point.path.route) &&
      bench_.gpuProblem(device_)) {
    throw LostGpu{fmt::format("{} crashed at {}, {}", run.request.kernel->name,
                              job.workload.phrase(run.request.swept, static_cast<double>(run.sizeOf(point))),
                              point.reason)};
  }
  run.add(point);
  job.send(point);
}

void LocalSource::trace(const Job& job, Run& run, std::span<const Path> live, std::int64_t size) {
  for (const auto& path : live) {
    const Point* known = run.find(path, size);
    if (onGpu(path.route) && known != nullptr && known->ok() && known->timeline.seconds == 0) {
      report(job, run, store_.trace(job.workload, run.request, *known, job.steering));
    }
  }
}

bool LocalSource::lookAgain(const Job& job, Run& run, std::span<const Path> live, int done) {
  auto steps = planSecondLooks(job.workload, run, live);
  for (Step& step : steps) {
    const auto confirmed = [&](const Path& path) {
      return store_.confirmed(job.workload, run.request.effort, *run.find(path, step.size));
    };
    if (!step.inTurns || std::ranges::all_of(step.only, confirmed)) std::erase_if(step.only, confirmed);
  }
  std::erase_if(steps, [](const Step& step) { return step.only.empty(); });
  if (steps.empty()) return false;
  job.send(Progress{std::string{steps.front().purpose}, done, done + static_cast<int>(steps.size())});
  for (const auto& point : store_.confirm(job.workload, run, steps.front(), job.steering))
    report(job, run, point);
  return true;
}

void LocalSource::sweep(const Job& job, Run& run, std::span<const Path> live) {
  for (const auto size : run.request.traced) {
    measure(job, run, live, {size});
    trace(job, run, live, size);
  }
  for (int done = 0; !job.steering.cancelled(); ++done) {
    // With a map on show, the rows matter more than one curve's details.
    const auto steps = (run.request.across.empty() ? planSteps : planRow)(job.workload, run, live);
    if (steps.empty()) {
      if (run.request.across.empty() && lookAgain(job, run, live, done)) continue;
      break;
    }
    job.send(Progress{std::string{steps.front().purpose}, done, done + static_cast<int>(steps.size())});
    measure(job, run, live, steps.front());
    if (Machine machine = localMachine(); machine != run.machines.front()) {
      run.machines.front() = machine;
      job.send(std::move(machine));
    }
  }
}

void LocalSource::sweepMap(const Job& job, const Request& request) {
  std::vector<std::int64_t> values;
  if (request.usesRecording()) {
    for (const auto& value : recordings_.values(request, request.across))
      values.push_back(std::get<std::int64_t>(value));
  }
  if (values.size() < 3) values = mapValuesOf(job.workload.parameter(request.across));
  std::vector<std::pair<Run, std::vector<Path>>> rows;
  for (const auto value : values) {
    if (value == 0 || value == number(request.settings, request.across)) continue;
    auto& [row, live] =
        rows.emplace_back(Run{.request = rowRequest(job.workload, request, value)}, std::vector<Path>{});
    live = addKnown(job.workload, row);
    for (const auto& point : row.points) job.send(point);
  }
  // The rows take turns, so that the whole map sharpens at once.
  for (int done = 0, left = 1; left > 0;) {
    const int before = std::exchange(left, 0);
    for (auto& [row, live] : rows) {
      const auto steps = planRow(job.workload, row, live);
      if (steps.empty() || job.steering.cancelled()) continue;
      left += static_cast<int>(steps.size());
      job.send(Progress{"filling in the map", done, done + std::max(before, left)});
      measure(job, row, live, steps.front());
      ++done;
    }
  }
}

void LocalSource::serve(const Request& request, const Steering& steering, const Send& send) try {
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
  const Job job{workload, steering, [&](Update update) {
                  dropPrivateParts(workload, update);
                  send(std::move(update));
                }};
  chooseGpu(run);
  adoptKernel(job, run);
  const auto live = addKnown(workload, run);
  if (request.gpu == kGpuAuto && !request.recordedCpu && run.request.usesRecording()) nameStandIn(run);
  job.send(run);
  addExtras(job, run.request, !live.empty());
  sweep(job, run, live);
  if (!request.across.empty()) sweepMap(job, run.request);
} catch (const Interrupted&) {
  return;
}

}  // namespace breakeven
