#include "core/analysis/rates.hpp"

namespace breakeven {

std::optional<Roofs> roofsOf(const Run& run, const Point& point) {
  const Machine& machine = run.machine(point.machine);
  if (onGpu(point.path.route)) return machine.gpuRoofs;
  if (!machine.cpuRoofs) return std::nullopt;
  // A CPU that was busy while its peak was measured goes on to beat it.
  Roofs roofs = *machine.cpuRoofs;
  for (const auto& each : run.points) {
    if (!each.ok() || onGpu(each.path.route)) continue;
    const double rate = each.work.operations / each.timing.median;
    if (rate <= std::min(roofs.f32, roofs.f64) || each.machine != point.machine ||
        each.work.unit != Work{}.unit)
      continue;
    double& peak = each.work.f64 ? roofs.f64 : roofs.f32;
    if (peak > 0) peak = std::max(peak, rate);
  }
  return roofs;
}

Roofs gpuRoofsOf(const Machine& machine) {
  return machine.gpuRoofs.value_or(machine.gpu.value_or(GpuInfo{}).ratedRoofs.value_or(Roofs{}));
}

double peakOf(const Run& run, const Point& point, const RateUnit& unit) {
  const bool countsFlops = point.work.unit == Work{}.unit && point.blas != BlasUse::Tf32;
  if (point.work.operations > 0 && !unit.bytes && !countsFlops) return 0;
  const Roofs roofs = roofsOf(run, point).value_or(Roofs{});
  if (point.work.operations == 0)
    return point.path.route == Route::GpuCopies || point.path.route == Route::GpuPinned ? roofs.bus : 0;
  if (unit.bytes) return roofs.memory;

  return point.work.f64 ? roofs.f64 : roofs.f32;
}

std::optional<LineFit> fitLine(const Curve& curve) {
  // The normal equations of a·u + b·v = 1, where u = 1/t and v = bytes/t.
  double uu = 0;
  double uv = 0;
  double vv = 0;
  double u1 = 0;
  double v1 = 0;
  for (const auto& each : curve) {
    const double u = 1 / each.timing.median;
    const double v = each.point->work.traffic * u;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    u1 += u;
    v1 += v;
  }
  if (curve.size() < 4) return std::nullopt;
  const double determinant = (uu * vv) - (uv * uv);
  const LineFit fit{((u1 * vv) - (v1 * uv)) / determinant, determinant / ((v1 * uu) - (u1 * uv))};
  const bool spans = fit.bandwidth > 0 && fit.latency > curve.front().timing.median / 2 &&
                     fit.latency < curve.back().timing.median / 2;
  return spans ? std::optional{fit} : std::nullopt;
}

}  // namespace breakeven
