#include <cmath>

#include "core/analysis/rates.hpp"
#include "ui/charts/parts.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

/// No work runs faster than min(arithmetic, bandwidth × intensity).
struct Roof {
  std::string name;
  double bandwidth;
  double arithmetic;
  QColor colour;
};

std::vector<Roof> roofsIn(const Chart& chart) {
  std::vector<Roof> roofs;
  for (const bool gpu : {true, false}) {
    const auto& points = chart.run.points;
    const auto point = std::ranges::find_if(
        points, [&](const Point& each) { return each.ok() && onGpu(each.path.route) == gpu; });
    const auto own = point == points.end() ? std::nullopt : roofsOf(chart.run, *point);
    const double arithmetic = !own ? 0 : chosen(point->settings, "precision", "f64") ? own->f64 : own->f32;
    if (!own || own->memory <= 0 || arithmetic <= 0) continue;
    const auto colour = [&](Route route) { return chart.theme.colour(chart.workload, {route}); };
    roofs.push_back({gpu ? "GPU" : "CPU", own->memory, arithmetic,
                     colour(gpu ? Route::GpuResident : Route::CpuParallel)});
    if (own->bus > 0) roofs.push_back({"Bus", own->bus, arithmetic, colour(Route::GpuCopies)});
  }
  return roofs;
}

void paintRoof(QPainter& painter, const Plot& plot, const Roof& roof, double labelShare) {
  const bool bus = roof.name == "Bus";
  const double ridge = std::min(roof.arithmetic / roof.bandwidth, plot.x.high);
  const QLineF slope{{plot.area.left(), plot.yOf(roof.bandwidth * plot.x.low)},
                     {plot.xOf(ridge), plot.yOf(roof.bandwidth * ridge)}};
  painter.save();
  painter.setClipRect(plot.area);
  painter.setPen(QPen{faded(roof.colour, 0.7F), 2, bus ? Qt::DashLine : Qt::SolidLine});
  painter.drawLine(slope);
  if (!bus) {
    painter.drawLine(slope.p2(), QPointF{plot.area.right(), slope.y2()});
    paintText(painter, {plot.area.right() - 4, slope.y2() - 3}, Qt::AlignRight | Qt::AlignBottom,
              qs(roof.name + " " + formatRate(roof.arithmetic, "FLOP/s")), fontOf(13), roof.colour);
  }
  painter.translate(slope.pointAt(labelShare));
  painter.rotate(-slope.angle());
  paintText(painter, {0, -2}, Qt::AlignLeft | Qt::AlignBottom,
            qs(roof.name + (bus ? " " : " memory ") + formatRate(roof.bandwidth, "B/s")), fontOf(13),
            roof.colour);
  painter.restore();
}

}  // namespace

Plot paintRoofline(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const auto roofs = roofsIn(chart);
  const auto& points = chart.run.points;
  const auto counted = [](const Point& point) {
    return point.ok() && point.work.operations > 0 && point.work.unit == Work{}.unit;
  };
  const auto intensity = [](const Point& point) {
    return point.work.operations / std::max(point.work.traffic, 1.0);
  };
  const auto rate = [](const Point& point) { return point.work.operations / point.timing.median; };
  Plot plot{.area = plotArea(bounds, chart), .x = {0.03, 3000}, .y = {1e9, 1e11}, .alongSizes = false};
  for (const auto& roof : roofs)
    plot.y = {std::min(plot.y.low, roof.bandwidth * plot.x.low / 3),
              std::max(plot.y.high, roof.arithmetic * 3)};
  if (roofs.empty() || std::ranges::none_of(points, counted)) {
    const bool uncounted = std::ranges::any_of(points, &Point::ok) && std::ranges::none_of(points, counted);
    return paintExcuse(painter, bounds, chart,
                       uncounted ? "This workload is not counted in FLOPs, so it has no roofline."
                                 : "This run has no measured peaks yet.");
  }

  // Each path is a trail of its sizes, which ends in its label at the chosen one.
  const auto focus = static_cast<double>(chart.focus());
  std::vector<Line> chosen;
  for (const auto& path : chart.run.request.paths) {
    const Curve curve = curveOf(chart.run, path);
    if (curve.empty() || path.route == Route::GpuUnsynced) continue;
    const Point& point = *std::ranges::min(curve, {}, [&](const CurvePoint& each) {
                            return std::abs(std::log(each.size / focus));
                          }).point;
    chosen.push_back({path, {{intensity(point), rate(point), 0, 0, &point}}});
    plot.x = {std::min(plot.x.low, intensity(point) / 2), std::max(plot.x.high, intensity(point) * 40)};
    plot.y = {std::min(plot.y.low, rate(point) / 3), std::max(plot.y.high, rate(point) * 3)};
  }
  paintAxes(
      painter, plot, chart, "FLOPs a second", [](double value) { return formatRate(value, ""); },
      "FLOPs for each byte of memory traffic");
  for (const auto& roof : roofs) paintRoof(painter, plot, roof, roof.name == "Bus" ? 0.5 : 0.2);

  for (const bool gpu : {false, true}) {
    const bool present =
        std::ranges::any_of(chosen, [&](const Line& line) { return onGpu(line.path.route) == gpu; });
    if (!present || std::ranges::count(roofs, gpu ? "GPU" : "CPU", &Roof::name) > 0) continue;
    paintText(painter, plot.area.topLeft() + QPointF{8, 4}, Qt::AlignLeft | Qt::AlignTop,
              QString{"This %1 has no measured peaks."}.arg(gpu ? "GPU" : "CPU"), fontOf(13),
              chart.theme.muted);
  }

  const auto mark = [&](const Point& point, float opacity, double radius) {
    const QPointF at{plot.xOf(intensity(point)), plot.yOf(rate(point))};
    if (chart.options.hidden.contains(point.path) || !plot.area.contains(at)) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(chart.theme.colour(chart.workload, point.path), opacity));
    paintMarker(painter, chart.workload, point.path, at, radius);
    plot.hotspots.push_back({{at - QPointF{7, 7}, QSizeF{14, 14}}, &point});
  };
  for (const auto& point : points) {
    if (counted(point) && point.path.route != Route::GpuUnsynced) mark(point, 0.35F, 3);
  }
  for (auto& [path, vertices, remark] : chosen) {
    mark(*vertices.front().point, 1, 7);
    remark = "at " + chart.workload.phrase(chart.run.request.swept,
                                           static_cast<double>(chart.run.sizeOf(*vertices.front().point)));
  }
  paintLineLabels(painter, plot, bounds.right(), chart, chosen);
  return plot;
}

}  // namespace breakeven::ui
