#include "core/analysis/ladder.hpp"

#include "core/analysis/caption.hpp"
#include "core/analysis/curve.hpp"
#include "core/model/units.hpp"

namespace breakeven {
namespace {

constexpr std::array kRoutes{Route::CpuSingle, Route::CpuParallel,   Route::GpuResident,
                             Route::GpuCopies, Route::GpuAllocating, Route::GpuUnsynced};

/// With a kernel of the user's, the ladder is that kernel's. Imported timings name their own series.
Path pathFor(const Request& request, Route route) {
  const auto series = std::ranges::find(request.paths, route, &Path::route);
  if (request.workload == kImported && series != request.paths.end()) return *series;
  return {route, onGpu(route) && std::ranges::any_of(request.paths, isOwn) ? std::string{kOwnVariant} : ""};
}

std::string asFast(double speedup) {
  return formatRatio(std::max(speedup, 1 / speedup)) + (speedup >= 1 ? " faster" : " slower");
}

}  // namespace

std::vector<Path> ladderPaths(const WorkloadInfo& workload, const Request& request) {
  std::vector<Path> paths;
  if (std::ranges::all_of(workload.routes, onGpu)) return paths;
  for (const Route route : kRoutes) paths.push_back(pathFor(request, route));
  return paths;
}

Ladder ladderAt(const WorkloadInfo& workload, const Run& run, std::int64_t size, double io) {
  Ladder ladder;
  const auto at = [&](Route route) {
    const Path path = pathFor(run.request, route);
    const auto point = pointAt(curveOf(run, path), static_cast<double>(size));
    ladder.interpolated = ladder.interpolated ||
                          (point && run.find(path, size) == nullptr && point->origin != Origin::Modelled);
    return point.value_or(Point{.path = path});
  };
  ladder.cpuSeconds = {at(Route::CpuSingle).timing.median, at(Route::CpuParallel).timing.median};
  const Point allocating = at(Route::GpuAllocating);
  if (!allocating.machine.empty()) {
    for (const auto& [what, seconds] : run.machine(allocating.machine).oneOffs) {
      const bool paid = what == "cuBLAS" ? allocating.kernel.starts_with(what) : !what.starts_with("pinning");
      ladder.startUp += paid ? seconds : 0;
    }
  }
  const auto add = [&](const char* name, Rung::Kind kind, const Point& point, bool whole = false) {
    Rung& rung = ladder.rungs.emplace_back(
        Rung{.name = name, .kind = kind, .route = point.path.route, .origin = point.origin});
    const double rest = point.timing.median - (kind == Rung::Kind::Bound ? point.phases[Phase::Compute] : 0);
    if (rest <= 0 || (kind == Rung::Kind::Bound && point.phases == Phases{})) return;
    rung.seconds = rest + (whole ? ladder.startUp + io : 0);
    for (const std::size_t cores : {0U, 1U}) {
      if (ladder.cpuSeconds.at(cores) > 0)
        rung.speedups.at(cores) = (ladder.cpuSeconds.at(cores) + (whole ? io : 0)) / rung.seconds;
    }
  };
  using enum Rung::Kind;
  add("Without waiting", Wrong, at(Route::GpuUnsynced));
  add("Kernel and launch only", Honest, at(Route::GpuResident));
  add("With copies", Honest, at(Route::GpuCopies));
  add("With allocation", Honest, allocating);
  add("Whole program, with start-up", Honest, allocating, true);
  add("Infinitely fast GPU, with copies", Bound, at(Route::GpuCopies));
  add("Infinitely fast GPU, whole program", Bound, allocating, true);

  const std::size_t cores = ladder.cpuSeconds[1] > 0 ? 1 : 0;
  const auto speedup = [&](std::size_t rung) { return ladder.rungs[rung].speedups.at(cores); };
  if (speedup(2) == 0) return ladder;
  const auto claim = [&](std::size_t rung) {
    return asFast(speedup(rung)) + (ladder.rungs[rung].origin == Origin::Modelled ? " (modelled)" : "");
  };
  ladder.sentence = fmt::format("At {}{}, the GPU is {} than {}, copies included",
                                workload.phrase(run.request.swept, static_cast<double>(size)),
                                ladder.interpolated ? " (interpolated)" : "", claim(2),
                                workload.imported() ? "the CPU"
                                : cores == 1        ? "all cores of the CPU"
                                                    : "one core of the CPU");
  if (speedup(1) > 0) ladder.sentence += fmt::format("; its kernel alone is {}", claim(1));
  if (speedup(4) > 0) {
    ladder.sentence += fmt::format(
        "; a program that makes one call, with {} of start-up{}, is {}", formatTime(ladder.startUp),
        io > 0 ? fmt::format(" and an assumed {} of I/O", formatTime(io)) : "", claim(4));
  }
  ladder.sentence += '.';
  return ladder;
}

}  // namespace breakeven
