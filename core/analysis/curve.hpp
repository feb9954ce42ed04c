#pragma once

#include "core/model/run.hpp"

namespace breakeven {

struct CurvePoint {
  double size = 0;
  Timing timing;
  /// Into the run, which must outlive the curve unchanged.
  const Point* point = nullptr;
};

/// The `ok` points of one path, in order of size.
using Curve = std::vector<CurvePoint>;

Curve curveOf(const Run& run, const Path& path);

/// The timing at a size, interpolated on log axes; nothing beyond the curve's ends.
std::optional<Timing> timingAt(const Curve& curve, double size);

/// The same for a whole point, phases included. Between known sizes it has no samples.
std::optional<Point> pointAt(const Curve& curve, double size);

/// A run with no more points than a chart can tell apart. Where a path has very many sizes, the point of
/// median time stands for its close neighbours, and its interval spans their middle half.
Run condensed(const Run& run);
[[nodiscard]] inline bool needsCondensing(const Run& run) { return run.points.size() > 4000; }

/// Replaces each value by the median of it and its neighbours: a lone outlier goes, a trend stays.
std::vector<double> withoutSpikes(const std::vector<double>& values);

}  // namespace breakeven
