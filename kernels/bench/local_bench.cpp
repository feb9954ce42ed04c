#include "kernels/bench/local_bench.hpp"

#include <chrono>
#include <list>

#include <fmt/chrono.h>

#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/opencl_survey.hpp"
#include "kernels/harness/assignment.hpp"
#include "kernels/harness/cold_trial.hpp"
#include "kernels/harness/cpu_trial.hpp"
#include "kernels/harness/l1_rate.hpp"
#include "kernels/harness/load_meter.hpp"
#include "kernels/harness/trials.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven {
namespace {

/// Up to this much data, all paths are set up at once and take turns. Beyond it they would crowd each other,
/// and only the ladder's rungs do.
constexpr double kSmallData = 32 * kMiB;
/// The rest of the available RAM is left for the libraries and the desktop.
constexpr double kUsableRam = 0.8;

/// These differ by so little that a change in the machine's pace would put them in the wrong order. None
/// keeps host memory of its own.
bool isRung(const WorkloadInfo& workload, const Path& path) {
  const Variant* variant = workload.variantOf(path);
  if (variant != nullptr && variant->movesData) return false;
  return onGpu(path.route) && path.route != Route::GpuPinned && path.route != Route::GpuPipelined;
}

/// Whether this many trials can hold their data at once. The host's copy may have yet to be made.
bool fitTogether(const GpuNeeds& needs, double footprint, std::size_t trials) {
  const auto count = static_cast<double>(trials);
  if (count * footprint > needs.vramLimit) return false;
  if (needs.sharedBytes == 0 || footprint <= kSmallData) return true;
  return footprint + (count * needs.sharedBytes) <= kUsableRam * static_cast<double>(system::availableRam());
}

}  // namespace

LocalBench::LocalBench(const CpuLevel& level, GpuSlot::Opener open)
    : level_{level}, gpu_{std::move(open)}, cpu_{system::describeCpu()} {
  system::keepFreedMemory();
  cpu_.threads = Team::everyone();
  cpu_.instructions = level.instructions;
}

std::optional<std::string> LocalBench::gpuProblem(const GpuChoice& choice) try {
  gpu_.choose(choice);
  const auto error = gpu_.get().lost();
  if (!error) return std::nullopt;
  return fmt::format("the GPU stopped working after this error: {}; start Breakeven again to use it", *error);
} catch (const Unavailable& error) {
  return error.what();
}

OpenClOffer LocalBench::openClOffer(const Steering& steering) { return surveyOpenCl(steering); }

Machine LocalBench::machine() const {
  Machine machine{.id = std::string{kLocalMachine},
                  .date = fmt::format("{:%F}", std::chrono::system_clock::now()),
                  .cpu = cpu_};
  if (const auto* gpu = gpu_.peek()) {
    machine.gpu = gpu->facts().info;
    machine.oneOffs = gpu->oneOffs();
    machine.cards = gpu->facts().cards;
  }
  return machine;
}

void LocalBench::admit(const WorkloadInfo& workload, const Settings& settings, const Path& path) {
  const Job job = jobOf(workload, settings, path);
  const Demand demand = workload.demand(settings, job.variant);
  // A kernel that takes its data home keeps two copies there, and so does its empty twin.
  const double footprint = job.plan.work().footprint + (4 * demand.roundTripBytes);
  if (onGpu(path.route)) requireSupport(gpu_.get().facts().info, demand);
  const double kept = gpu_.peek() == nullptr ? 0 : static_cast<double>(gpu_.peek()->pinnedBytes());
  const double available = static_cast<double>(system::availableRam() + data_.bytes()) + kept;
  const auto require = [&](double bytes, double share, std::string_view what) {
    if (bytes <= available * share) return;
    throw OutOfMemory{fmt::format("it needs {} of {}, and the limit is {}: {:.0f}% of the available RAM",
                                  formatBytes(bytes), what, formatBytes(available * share), share * 100)};
  };

  require(footprint, kUsableRam, "RAM");
  const GpuNeeds needs = onGpu(path.route) ? admitTo(gpu_.get(), job, path.route) : GpuNeeds{};
  const double pinned = needs.pinnedBytes;
  require(pinned, 0.25, "pinned memory");
  require(footprint + pinned + needs.sharedBytes, kUsableRam, "RAM");
  // The memory kept from earlier points was counted as available, so it goes if it is in the way.
  if (std::max(footprint, static_cast<double>(data_.bytes())) + std::max(pinned, kept) + needs.sharedBytes >
      available * kUsableRam)
    rest();
}

double LocalBench::watchedShare(const WorkloadInfo& workload, const Settings& settings, const Path& path) {
  if (!onGpu(path.route) || !gpu_.get().facts().watchdog) return 0;
  const Job job = jobOf(workload, settings, path);
  const double launches = workload.demand(settings, job.variant).launches * slicesOf(gpu_.get(), job.plan);
  // One launch may be a few times as long as the average one.
  return std::min(1.0, 4 / std::max(launches, 1.0));
}

LocalBench::Checked LocalBench::prepareChecked(const WorkloadInfo& workload, const Job& job, Route route,
                                               const Steering& steering, const Inspector& see) {
  const Team team{Team::everyone(), &steering};
  steering.watch(job.variant == kOwnVariant);
  const Workload& definition = workloadFor(workload);
  const Piece host = data_.provide(job.plan, fillerOf(definition, job), team);
  // Setting up may try a few calls on small data, which must not meet leftovers.
  if (job.plan.work().footprint <= 2 * kSmallData) data_.reset(job.plan, team);
  auto trial = onGpu(route)
                   ? prepareGpuTrial(gpu_.get(), definition.gpuKernel, job, route, host, steering)
                   : prepareCpuTrial(cpuKernelOf(level_, workload.id, job), job, route, host, steering);

  data_.reset(job.plan, team);
  trial->load();
  trial->wake();
  steering.checkpoint();
  const double firstCall = secondsOf([&] {
    trial->call();
    trial->settle();
  });
  steering.checkpoint();
  trial->collect();
  if (see) see(job, host);
  // One thread finds the first wrong element, where a team finds any.
  definition.check(job, host, job.guarded ? team.alone() : team);
  const double error = definition.error == nullptr ? 0 : definition.error(job, host);

  if (chosen(job.settings, "cache", "cold")) {
    trial = withColdCaches(std::move(trial), cpu_, onGpu(route) ? &gpu_.get() : nullptr);
  }
  return {std::move(trial), firstCall, error};
}

Point LocalBench::verify(const WorkloadInfo& workload, const Settings& settings, const Path& path,
                         const Inspector& see) {
  Point point{.path = path, .settings = settings};
  attempt(point, [&] {
    admit(workload, settings, path);
    const Job job = jobOf(workload, settings, path);
    const Steering steering;
    const Checked checked = prepareChecked(workload, job, path.route, steering, see);
    checked.trial->describe(point);
    point.error = checked.error;
  });
  return point;
}

Timeline LocalBench::trace(const WorkloadInfo& workload, const Settings& settings, const Path& path,
                           const Steering& steering) {
  admit(workload, settings, path);
  const Job job = jobOf(workload, settings, path);
  const Checked checked = prepareChecked(workload, job, path.route, steering);
  return Tracer{gpu_.get()}.trace(*checked.trial, steering);
}

void LocalBench::measureTogether(const WorkloadInfo& workload, const Settings& settings,
                                 const std::vector<Point*>& points, const Stopping& stopping,
                                 const Steering& steering) {
  struct Runner {
    Point& point;
    Job job;
    std::unique_ptr<Trial> trial;
    std::unique_ptr<Sampler> sampler;
  };
  const LoadMeter meter;
  std::list<Runner> runners;
  for (Point* point : points) {
    attempt(*point, [&] {
      Runner& runner = runners.emplace_back(Runner{*point, jobOf(workload, settings, point->path)});
      auto [trial, firstCall, error] = prepareChecked(workload, runner.job, point->path.route, steering);
      point->error = error;
      runner.trial = std::move(trial);
      runner.sampler = std::make_unique<Sampler>(*runner.trial, firstCall, stopping, steering);
    });
  }
  steering.watch(std::ranges::any_of(points, isOwn, &Point::path));
  const auto finished = [](const Runner& runner) { return !runner.point.ok() || runner.sampler->done(); };
  while (!std::ranges::all_of(runners, finished)) {
    for (Runner& runner : runners) {
      if (!finished(runner)) attempt(runner.point, [&] { runner.sampler->takeTurn(); });
    }
  }
  for (Runner& runner : runners) attempt(runner.point, [&] { runner.sampler->finish(runner.point); });
  const Round round = meter.finish();
  for (Point* point : points) {
    if (point->ok()) point->rounds = {round};
  }
}

void LocalBench::measure(const WorkloadInfo& workload, const Settings& settings, std::span<Point> points,
                         const Stopping& stopping, const Steering& steering) {
  if (std::ranges::none_of(points, &Point::ok)) return;
  const double footprint = workload.work(settings).footprint;
  const bool small = footprint <= kSmallData;
  std::vector<Point*> inTurns;
  std::vector<Point*> alone;
  bool allFit = true;
  for (Point& point : points) {
    GpuNeeds needs;
    if (onGpu(point.path.route)) {
      attempt(point,
              [&] { needs = admitTo(gpu_.get(), jobOf(workload, settings, point.path), point.path.route); });
      if (point.ok() && !fitTogether(needs, footprint, points.size())) allFit = false;
    }
    if (!point.ok()) continue;
    if (small || isRung(workload, point.path)) {
      inTurns.push_back(&point);
    } else {
      alone.push_back(&point);
    }
  }
  if (!allFit) alone.insert(alone.end(), inTurns.begin(), inTurns.end());
  for (Point* point : alone) measureTogether(workload, settings, {point}, stopping, steering);
  if (allFit && !inTurns.empty()) measureTogether(workload, settings, inTurns, stopping, steering);
}

std::vector<Picture> LocalBench::pictures(const WorkloadInfo& workload, const Settings& settings,
                                          const Steering& steering) {
  const Path path{Route::CpuParallel};
  std::vector<Picture> drawn;
  admit(workload, settings, path);
  prepareChecked(
      workload, jobOf(workload, settings, path), path.route, steering,
      [&](const Job& job, const Piece& host) { drawn = workloadFor(workload).pictures(job, host); });
  return drawn;
}

double LocalBench::measureL1Rate() { return l1RateOf(gpu_.get()); }

void LocalBench::rest() {
  data_.release();
  if (gpu_.peek() != nullptr) gpu_.get().releasePinned();
}

}  // namespace breakeven
