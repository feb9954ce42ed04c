#include "core/analysis/roofline.hpp"

#include "core/analysis/caveats.hpp"

namespace breakeven {
namespace {

double bytesOf(const Run& run, const Point& point) {
  const KernelCounts* counts = placingCounts(run, point.path);
  return counts == nullptr ? point.work.traffic : point.work.operations / counts->intensity;
}

double fastestTraffic(const Run& run, bool gpu, double size) {
  double fastest = 0;
  for (const auto& point : run.points) {
    const Route route = point.path.route;
    if (!point.ok() || onGpu(route) != gpu || route == Route::GpuUnsynced) continue;
    const bool isPlaced =
        placingCounts(run, point.path) == nullptr || &point == rooflinePointOf(run, point.path, size);
    if (isPlaced) fastest = std::max(fastest, bytesOf(run, point) / point.timing.median);
  }
  return fastest;
}

/// The point of the first of the run's paths that takes one of the routes.
const Point* pointOn(const Run& run, std::array<Route, 2> routes, double size) {
  for (const auto& path : run.request.paths) {
    const Point* point =
        std::ranges::count(routes, path.route) > 0 ? rooflinePointOf(run, path, size) : nullptr;
    if (point != nullptr) return point;
  }
  return nullptr;
}

void addCopies(const WorkloadInfo& workload, const Run& run, double size, const Roofs& peaks,
               double arithmetic, std::vector<Roof>& roofs) {
  if (const Point* point = pointOn(run, {Route::GpuPinned, Route::GpuPipelined}, size);
      point && peaks.bus > 0) {
    // The bus carries both directions at once, so the busier one bounds a call.
    const Demand demand = workload.demandOf(*point);
    const double seconds = std::max(demand.uploadBytes, demand.downloadBytes) / peaks.bus;
    roofs.push_back({true, Roof::Slope::PinnedCopies, bytesOf(run, *point) / seconds, arithmetic, peaks.bus});
  }
  if (const Point* point = pointOn(run, {Route::GpuCopies, Route::GpuAllocating}, size)) {
    const double seconds = std::min(point->phases.copies(), point->timing.median);
    const Demand demand = workload.demandOf(*point);
    if (seconds > 0) {
      roofs.push_back({true, Roof::Slope::OrdinaryCopies, bytesOf(run, *point) / seconds, arithmetic,
                       (demand.uploadBytes + demand.downloadBytes) / seconds});
    }
  }
}

}  // namespace

double Roof::over(double intensity) const { return std::min(arithmetic, bandwidth * intensity); }

bool hasFlops(const Point& point) {
  return point.ok() && point.work.operations > 0 && point.work.unit == Work{}.unit;
}

bool lacksFlops(const Run& run) {
  return std::ranges::any_of(run.points, &Point::ok) && std::ranges::none_of(run.points, hasFlops);
}

const KernelCounts* placingCounts(const Run& run, const Path& path) {
  const KernelCounts* counts = run.countsFor(path);
  return counts != nullptr && counts->intensity > 0 ? counts : nullptr;
}

double intensityOf(const Run& run, const Point& point) {
  return point.work.operations / std::max(bytesOf(run, point), 1.0);
}

const Point* rooflinePointOf(const Run& run, const Path& path, double size) {
  const Curve curve = curveOf(run, path);
  const KernelCounts* counts = placingCounts(run, path);
  return curve.empty() ? nullptr
                       : &nearestTo(curve, counts == nullptr ? size : static_cast<double>(counts->size));
}

std::vector<Roof> rooflineOf(const WorkloadInfo& workload, const Run& run, double size) {
  std::vector<Roof> roofs;
  for (const bool gpu : {true, false}) {
    const Point* point = firstOn(run, gpu);
    if (point == nullptr) continue;
    const Roofs peaks = roofsOf(run, *point).value_or(Roofs{});
    if (peaks.memory <= 0) continue;
    const double arithmetic = point->work.f64 ? peaks.f64 : peaks.f32;
    if (arithmetic <= 0) continue;
    roofs.push_back({gpu, Roof::Slope::Memory, peaks.memory, arithmetic, peaks.memory});
    const double fastest = fastestTraffic(run, gpu, size);
    const bool countsRequests = std::ranges::any_of(
        run.request.paths, [&](const Path& path) { return placingCounts(run, path) != nullptr; });
    if (peaks.l1 > peaks.memory && (countsRequests || fastest > peaks.memory))
      roofs.push_back({gpu, Roof::Slope::L1, peaks.l1, arithmetic, peaks.l1});
    if (fastest > 1.15 * roofs.back().bandwidth)
      roofs.push_back({gpu, Roof::Slope::Cache, fastest, arithmetic, fastest});
    if (gpu) addCopies(workload, run, size, peaks, arithmetic, roofs);
  }
  return roofs;
}

}  // namespace breakeven
