#include "core/what_if/order.hpp"

#include <limits>

#include "core/analysis/curve.hpp"

namespace breakeven {
namespace {

/// What the model says that a call adds to another path's.
double extraOver(const Point& point, Route other) {
  const Phases& phases = point.phases;
  if (phases.overlapped || other == Route::GpuUnsynced) return 0;
  return phases.allocation() + (other == Route::GpuResident ? phases.copies() : 0);
}

/// The kernel takes up the difference, since it is what the model knows least.
void moveTo(double seconds, Point& point) {
  Timing& timing = point.timing;
  const double factor = seconds / timing.median;
  const double kernel = point.phases[Phase::Compute] + seconds - timing.median;
  if (kernel >= 0 && point.path.route != Route::GpuUnsynced && !point.phases.overlapped) {
    point.phases[Phase::Compute] = kernel;
  } else {
    for (double& phase : point.phases.seconds) phase *= factor;
  }
  timing = {seconds, timing.low * factor, timing.high * factor, 0};
}

}  // namespace

void keepInOrder(const Run& recorded, std::span<Point> modelled) {
  std::vector<Curve> curves;
  for (const Route route : allOf<Route>())
    curves.push_back(curveOf(recorded, {route, modelled.front().path.variant}));
  for (Point& point : modelled) {
    double least = 0;
    double most = std::numeric_limits<double>::max();
    for (const Curve& curve : curves) {
      const auto other = pointAt(curve, static_cast<double>(recorded.sizeOf(point)));
      if (!point.ok() || !other) continue;
      if (doesMore(point, *other))
        least = std::max(least, other->timing.median + extraOver(point, other->path.route));
      if (doesMore(*other, point)) most = std::min(most, other->timing.median);
    }
    const double seconds = std::min(std::max(point.timing.median, least), most);
    if (seconds != point.timing.median) moveTo(seconds, point);
  }
}

}  // namespace breakeven
