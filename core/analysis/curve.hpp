#pragma once

#include "core/model/run.hpp"

namespace breakeven {

struct CurvePoint {
  double size = 0;
  Timing timing;
  /// Into the run, which must outlive the curve unchanged.
  const Point* point = nullptr;
  /// The path has a gap between this point and the one before.
  bool afterGap = false;
};

/// The `ok` points of one path, in order of size.
using Curve = std::vector<CurvePoint>;

Curve curveOf(const Run& run, const Path& path);

/// The median at a size, interpolated on log axes; nothing beyond the curve's ends, or in a gap.
std::optional<double> medianAt(const Curve& curve, double size);

/// The same with its interval, which between two points allows for how the curve may bend there.
std::optional<Timing> timingAt(const Curve& curve, double size);

/// The same for a whole point, phases included.
std::optional<Point> pointAt(const Curve& curve, double size);

/// The point of a curve that is not empty whose size is closest to this one.
const Point& nearestTo(const Curve& curve, double size);

/// A run with no more points than a chart can tell apart. Where a path has very many sizes, the point of
/// median time stands for its close neighbours, and its interval spans their middle half.
Run condensed(const Run& run);
[[nodiscard]] inline bool needsCondensing(const Run& run) { return run.points.size() > 4000; }

}  // namespace breakeven
