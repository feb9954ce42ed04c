#include "core/analysis/roofline.hpp"

#include "core/analysis/caveats.hpp"

namespace breakeven {
namespace {

double fastestTraffic(const Run& run, bool gpu) {
  double fastest = 0;
  for (const auto& point : run.points) {
    const Route route = point.path.route;
    if (!point.ok() || onGpu(route) != gpu || route == Route::GpuUnsynced) continue;
    fastest = std::max(fastest, point.work.traffic / point.timing.median);
  }
  return fastest;
}

/// The point nearest this size on the first of the run's paths that takes one of the routes.
const Point* pointOn(const Run& run, std::array<Route, 2> routes, double size) {
  for (const auto& path : run.request.paths) {
    const Curve curve = std::ranges::count(routes, path.route) > 0 ? curveOf(run, path) : Curve{};
    if (!curve.empty()) return &nearestTo(curve, size);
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
    roofs.push_back({true, Roof::Slope::PinnedCopies, point->work.traffic / seconds, arithmetic, peaks.bus});
  }
  if (const Point* point = pointOn(run, {Route::GpuCopies, Route::GpuAllocating}, size)) {
    const double seconds = std::min(point->phases.copies(), point->timing.median);
    const Demand demand = workload.demandOf(*point);
    if (seconds > 0) {
      roofs.push_back({true, Roof::Slope::OrdinaryCopies, point->work.traffic / seconds, arithmetic,
                       (demand.uploadBytes + demand.downloadBytes) / seconds});
    }
  }
}

}  // namespace

double Roof::over(const Work& work) const {
  return std::min(arithmetic, bandwidth * work.operations / work.traffic);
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
    if (const double fastest = fastestTraffic(run, gpu); fastest > 1.15 * peaks.memory)
      roofs.push_back({gpu, Roof::Slope::Cache, fastest, arithmetic, fastest});
    if (gpu) addCopies(workload, run, size, peaks, arithmetic, roofs);
  }
  return roofs;
}

}  // namespace breakeven
