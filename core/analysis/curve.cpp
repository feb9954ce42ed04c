#include "core/analysis/curve.hpp"

#include <cmath>

namespace breakeven {
namespace {

struct Bracket {
  const CurvePoint* below;
  const CurvePoint* above;
  double share;

  [[nodiscard]] double blend(double from, double to) const {
    return from > 0 && to > 0 ? from * std::pow(to / from, share) : std::lerp(from, to, share);
  }
};

std::optional<Bracket> bracket(const Curve& curve, double size) {
  const auto above = std::ranges::lower_bound(curve, size, {}, &CurvePoint::size);
  if (above == curve.end()) return std::nullopt;
  if (above->size == size) return Bracket{&*above, &*above, 0};
  if (above == curve.begin()) return std::nullopt;
  const auto below = std::prev(above);
  return Bracket{&*below, &*above, std::log(size / below->size) / std::log(above->size / below->size)};
}

Timing blended(const Bracket& at) {
  const Timing& from = at.below->timing;
  const Timing& to = at.above->timing;
  return {at.blend(from.median, to.median), at.blend(from.low, to.low), at.blend(from.high, to.high),
          at.below == at.above ? from.samples : 0};
}

double middle(double a, double b, double c) { return std::clamp(c, std::min(a, b), std::max(a, b)); }

}  // namespace

Curve curveOf(const Run& run, const Path& path) {
  Curve curve;
  for (const auto& point : run.points) {
    if (point.ok() && point.path == path) {
      curve.push_back({static_cast<double>(run.sizeOf(point)), point.timing, &point});
    }
  }
  return curve;
}

std::optional<Timing> timingAt(const Curve& curve, double size) {
  const auto at = bracket(curve, size);
  return at ? std::optional{blended(*at)} : std::nullopt;
}

std::optional<Point> pointAt(const Curve& curve, double size) {
  const auto at = bracket(curve, size);
  if (!at) return std::nullopt;
  const Point& from = *at->below->point;
  const Point& to = *at->above->point;
  Point point = at->share < 0.5 ? from : to;
  point.timing = blended(*at);
  for (const Phase phase : allOf<Phase>())
    point.phases[phase] = at->blend(from.phases[phase], to.phases[phase]);
  return point;
}

Run condensed(const Run& run) {
  if (!needsCondensing(run)) return run;
  const auto first = static_cast<double>(run.sizeOf(run.points.front()));
  const double span = std::log(static_cast<double>(run.sizeOf(run.points.back())) / first);
  const double bins = std::clamp(2000.0 / static_cast<double>(run.request.paths.size()), 30.0, 150.0);
  std::map<const Path*, std::map<int, std::vector<const Point*>>> groups;
  for (const auto& point : run.points) {
    const auto bin = static_cast<int>(bins * std::log(static_cast<double>(run.sizeOf(point)) / first) / span);
    groups[&*std::ranges::find(run.request.paths, point.path)][point.ok() ? bin : -1 - bin].push_back(&point);
  }
  Run result{run.request, run.machines, run.notes, {}, run.mapPoints, run.title, run.sizeLabel};
  result.request.sizes.listed.clear();
  for (auto& [path, own] : groups) {
    for (auto& [bin, points] : own) {
      const auto middle = points[points.size() / 2];
      std::ranges::sort(points, {}, [](const Point* point) { return point->timing.median; });
      Point& point = result.points.emplace_back(*points[points.size() / 2]);
      point.settings = middle->settings;
      point.timing.low = std::min(point.timing.low, points[points.size() / 4]->timing.median);
      point.timing.high = std::max(point.timing.high, points[points.size() * 3 / 4]->timing.median);
    }
  }
  result.sort();
  result.notes.push_back(fmt::format(
      "Of {} points, the chart and the verdict take the medians of neighbouring sizes.", run.points.size()));
  return result;
}

std::vector<double> withoutSpikes(const std::vector<double>& values) {
  const std::size_t count = values.size();
  if (count < 3) return values;
  std::vector<double> smooth = values;
  for (std::size_t i = 1; i + 1 < count; ++i) smooth[i] = middle(values[i - 1], values[i], values[i + 1]);
  if (count < 4) return smooth;
  // Tukey's rule for the ends: an end stays if the trend of its neighbours leads there.
  smooth.front() = middle(values.front(), smooth[1], (3 * smooth[1]) - (2 * smooth[2]));
  smooth.back() = middle(values.back(), smooth[count - 2], (3 * smooth[count - 2]) - (2 * smooth[count - 3]));
  return smooth;
}

}  // namespace breakeven
