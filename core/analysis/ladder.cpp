#include "core/analysis/ladder.hpp"

#include <utility>

#include "core/analysis/curve.hpp"

namespace breakeven {
namespace {

constexpr std::array kRoutes{Route::CpuSingle, Route::CpuParallel,   Route::GpuResident,
                             Route::GpuCopies, Route::GpuAllocating, Route::GpuUnsynced};

/// With a kernel of the user's, the ladder is that kernel's. Timings of theirs name their own curves.
Path pathFor(const Request& request, Route route) {
  const auto series = std::ranges::find(request.paths, route, &Path::route);
  if (!request.abilities().knowsWork && series != request.paths.end()) return *series;
  return {route, onGpu(route) && std::ranges::any_of(request.paths, isOwn) ? std::string{kOwnVariant} : ""};
}

class LadderBuilder {
 public:
  LadderBuilder(const Run& run, std::int64_t size, double io) : run_{run}, ladder_{.size = size, .io = io} {}

  Ladder build() && {
    using enum Rung::Counts;
    ladder_.cpuSeconds = {at(Route::CpuSingle).timing.median, at(Route::CpuParallel).timing.median};
    const Point copying = at(Route::GpuCopies);
    const Point allocating = at(Route::GpuAllocating);
    if (allocating.timing.median > 0) {
      for (const auto& cost : startUpOf(run_, allocating)) ladder_.startUp += cost.seconds;
    }

    const Rung kernel = rungOf(Kernel, at(Route::GpuResident));
    Rung noWait = rungOf(NoWait, at(Route::GpuUnsynced));
    if (kernel.seconds > 0 && noWait.seconds > kernel.seconds)
      noWait.outOfOrder = std::exchange(noWait.seconds, kernel.seconds);
    const Rung copies = noFasterThan(kernel, rungOf(Copies, copying));
    const Rung allocation =
        noFasterThan(copies.seconds > 0 ? copies : kernel, rungOf(Allocation, allocating));

    for (const Rung& rung : {noWait, kernel, copies, allocation}) addCall(rung);
    addProgram(derived(Program, allocation));
    addCall(lessKernel(derived(InfiniteCopies, copies), copying));
    addProgram(lessKernel(derived(InfiniteProgram, allocation), allocating));
    return ladder_;
  }

 private:
  Point at(Route route) {
    const Path path = pathFor(run_.request, route);
    const Point point =
        pointAt(curveOf(run_, path), static_cast<double>(ladder_.size)).value_or(Point{.path = path});
    if (point.interpolated && point.origin != Origin::Modelled) ladder_.interpolated = true;
    return point;
  }

  static Rung rungOf(Rung::Counts counts, const Point& point) {
    return {.counts = counts,
            .seconds = point.timing.median,
            .route = point.path.route,
            .origin = point.origin,
            .streamed = point.streamed()};
  }

  static Rung noFasterThan(const Rung& before, Rung rung) {
    if (rung.seconds > 0 && rung.seconds < before.seconds)
      rung.outOfOrder = std::exchange(rung.seconds, before.seconds);
    return rung;
  }

  static Rung derived(Rung::Counts counts, Rung rung) {
    rung.counts = counts;
    rung.outOfOrder.reset();
    return rung;
  }

  /// Overlapped copies go on for as long without a kernel.
  static Rung lessKernel(Rung rung, const Point& point) {
    const Phases& phases = point.phases;
    const double rest = phases.overlapped ? phases.copies() : rung.seconds - phases[Phase::Compute];
    rung.seconds = phases == Phases{} ? 0 : std::clamp(rest, 0.0, rung.seconds);
    return rung;
  }

  void add(Rung rung, double gpuExtra, double cpuExtra) {
    if (rung.seconds > 0) rung.seconds += gpuExtra;
    for (std::size_t cores = 0; cores < rung.speedups.size(); ++cores) {
      const double cpu = ladder_.cpuSeconds.at(cores);
      if (cpu > 0 && rung.seconds > 0) rung.speedups.at(cores) = (cpu + cpuExtra) / rung.seconds;
    }
    ladder_.rungs.push_back(rung);
  }
  void addCall(const Rung& rung) { add(rung, 0, 0); }
  void addProgram(const Rung& rung) { add(rung, ladder_.startUp + ladder_.io, ladder_.io); }

  const Run& run_;
  Ladder ladder_;
};

}  // namespace

std::vector<Path> ladderPaths(const WorkloadInfo& workload, const Request& request) {
  std::vector<Path> paths;
  if (std::ranges::all_of(workload.routes, onGpu)) return paths;
  for (const Route route : kRoutes) paths.push_back(pathFor(request, route));
  return paths;
}

Ladder ladderAt(const Run& run, std::int64_t size, double io) { return LadderBuilder{run, size, io}.build(); }

bool needs(const Point& point, const OneOff& cost) {
  const bool usesBlas = point.blas == BlasUse::Used || point.blas == BlasUse::Tf32;
  if (cost.what == kStartingBlas || cost.what == kStartingClBlast) return usesBlas;
  return cost.what != kPinningPool || point.phases.overlapped;
}

std::vector<OneOff> startUpOf(const Run& run, const Point& point) {
  std::vector<OneOff> costs = run.machine(point.machine).oneOffs;
  std::erase_if(costs, [&](const OneOff& cost) { return !needs(point, cost); });
  return costs;
}

}  // namespace breakeven
