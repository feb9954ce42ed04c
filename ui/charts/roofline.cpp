#include "core/analysis/roofline.hpp"

#include <cmath>

#include "ui/charts/namer.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

std::string nameOf(const Roof& roof) {
  const std::string rate = formatRate(roof.ownRate, "B/s");
  const std::string_view processor = roof.gpu ? "GPU" : "CPU";
  const bool isRaised = roof.bandwidth > 1.15 * roof.ownRate;
  const std::string traffic =
      isRaised ? ", enough for " + formatRate(roof.bandwidth, "B/s") + " of traffic" : "";
  switch (roof.slope) {
    case Roof::Slope::Memory:
      return fmt::format("{} memory {}", processor, rate);
    case Roof::Slope::L1:
      return fmt::format("{} L1 cache {}", processor, rate);
    case Roof::Slope::Cache:
      return fmt::format("{} with its cache {}", processor, rate);
    case Roof::Slope::PinnedCopies:
      return "Pinned copies " + rate + traffic;
    default:
      return "Ordinary copies " + rate + traffic;
  }
}

QColor colourOf(const Roof& roof, const Chart& chart) {
  Route route = roof.gpu ? Route::GpuResident : Route::CpuParallel;
  if (roof.slope == Roof::Slope::PinnedCopies) route = Route::GpuPinned;
  if (roof.slope == Roof::Slope::OrdinaryCopies) route = Route::GpuCopies;
  return chart.theme.colour(chart.workload, {route});
}

QLineF slopeOf(const Roof& roof, const Plot& plot) {
  const double ridge = std::min(roof.arithmetic / roof.bandwidth, plot.x.high);
  return {{plot.area.left(), plot.yOf(roof.bandwidth * plot.x.low)},
          {plot.xOf(ridge), plot.yOf(roof.bandwidth * ridge)}};
}

/// From the right.
QLineF flatOf(const Roof& roof, const Plot& plot) {
  const QPointF ridge = slopeOf(roof, plot).p2();
  return {{plot.area.right(), ridge.y()}, ridge};
}

void paintRoof(QPainter& painter, const Plot& plot, const Roof& roof, const Chart& chart) {
  const bool memory = roof.slope == Roof::Slope::Memory;
  painter.save();
  painter.setClipRect(plot.area);
  painter.setPen(QPen{faded(colourOf(roof, chart), 0.7F), 2, memory ? Qt::SolidLine : Qt::DotLine});
  painter.drawLine(slopeOf(roof, plot));
  const bool cache = roof.slope == Roof::Slope::L1 || roof.slope == Roof::Slope::Cache;
  if (memory || cache) painter.drawLine(flatOf(roof, plot));
  painter.restore();
}

void nameRoofs(Namer& namer, const Plot& plot, const std::vector<Roof>& roofs, const Chart& chart) {
  // A name should not lie across another roof, which is avoided as a row of dots.
  constexpr int kDots = 40;
  for (const Roof& roof : roofs) {
    for (int dot = 0; dot < kDots; ++dot)
      namer.avoid({slopeOf(roof, plot).pointAt(1.0 * dot / kDots), QSizeF{1, 1}}, 1);
  }
  for (const Roof& roof : roofs) {
    const QColor colour = colourOf(roof, chart);
    namer.write(slopeOf(roof, plot), chart.say(nameOf(roof)), colour);
    if (roof.slope != Roof::Slope::Memory) continue;
    namer.write(flatOf(roof, plot),
                chart.say((roof.gpu ? "GPU " : "CPU ") + formatRate(roof.arithmetic, "FLOP/s")), colour);
  }
}

}  // namespace

Plot paintRoofline(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const auto focus = static_cast<double>(chart.focus());
  const auto roofs = rooflineOf(chart.workload, chart.run, focus);
  const auto& points = chart.run.points;
  const auto intensity = [&](const Point& point) { return intensityOf(chart.run, point); };
  const auto rate = [](const Point& point) { return point.work.operations / point.timing.median; };
  Plot plot{.area = plotArea(bounds, chart), .x = {0.03, 3000}, .y = {1e9, 1e11}, .alongSizes = false};
  for (const auto& roof : roofs)
    plot.y = {std::min(plot.y.low, roof.bandwidth * plot.x.low / 3),
              std::max(plot.y.high, roof.arithmetic * 3)};
  if (roofs.empty() || std::ranges::none_of(points, hasFlops)) {
    return paintExcuse(painter, bounds, chart,
                       lacksFlops(chart.run) ? "This workload is not counted in FLOPs, so it has no roofline."
                                             : "This run has no measured peaks yet.");
  }

  // Each path is a trail of its sizes, which ends in its label at the chosen one.
  std::vector<Line> chosen;
  for (const auto& path : chart.run.request.paths) {
    const Point* standing = rooflinePointOf(chart.run, path, focus);
    if (standing == nullptr || path.route == Route::GpuUnsynced) continue;
    const Point& point = *standing;
    chosen.push_back({path, {{intensity(point), rate(point), 0, 0, &point}}});
    plot.x = {std::min(plot.x.low, intensity(point) / 2), std::max(plot.x.high, intensity(point) * 40)};
    plot.y = {std::min(plot.y.low, rate(point) / 3), std::max(plot.y.high, rate(point) * 3)};
  }
  paintAxes(
      painter, plot, chart, "FLOPs a second", [](double value) { return formatRate(value, ""); },
      "FLOPs for each byte of memory traffic");
  for (const auto& roof : roofs) paintRoof(painter, plot, roof, chart);

  for (const bool gpu : {false, true}) {
    const bool present =
        std::ranges::any_of(chosen, [&](const Line& line) { return onGpu(line.path.route) == gpu; });
    if (!present || std::ranges::count(roofs, gpu, &Roof::gpu) > 0) continue;
    paintText(painter, plot.area.topLeft() + QPointF{8, 4}, Qt::AlignLeft | Qt::AlignTop,
              QString{"This %1 has no measured peaks."}.arg(chart.say(gpu ? "GPU" : "CPU")), fontOf(13),
              chart.theme.muted);
  }

  Namer namer{painter, plot.area};
  const auto mark = [&](const Point& point, float opacity, double radius) {
    const QPointF at{plot.xOf(intensity(point)), plot.yOf(rate(point))};
    if (chart.options.hidden.contains(point.path) || !plot.area.contains(at)) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(chart.theme.colour(chart.workload, point.path), opacity));
    paintMarker(painter, chart.workload, point.path, at, radius);
    namer.avoid({at - QPointF{radius, radius}, at + QPointF{radius, radius}},
                opacity < 1 ? 1 : Namer::kWeightOfName);
    plot.hotspots.push_back({{at - QPointF{7, 7}, QSizeF{14, 14}}, &point});
  };
  for (const auto& point : points) {
    // A kernel's requests are counted at one size alone.
    const bool hasTrail =
        placingCounts(chart.run, point.path) == nullptr && point.path.route != Route::GpuUnsynced;
    if (hasFlops(point) && hasTrail) mark(point, 0.35F, 3);
  }
  for (auto& [path, vertices, remark] : chosen) {
    mark(*vertices.front().point, 1, 7);
    const std::string& swept = chart.run.request.swept;
    const auto size = static_cast<double>(chart.run.sizeOf(*vertices.front().point));
    const std::string phrase = chart.workload.phrase(swept, size);
    const bool fits = phrase.size() <= 16;
    remark = "at " + (fits ? phrase : chart.workload.parameter(swept).format(size));
  }
  nameRoofs(namer, plot, roofs, chart);
  paintLineLabels(painter, plot, bounds.right(), chart, chosen);
  return plot;
}

}  // namespace breakeven::ui
