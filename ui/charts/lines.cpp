#include <cmath>
#include <limits>

#include "ui/charts/parts.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

std::vector<Line> timeLines(const Chart& chart) {
  std::vector<Line> lines;
  for (const auto& path : chart.run.request.paths) {
    Line& line = lines.emplace_back(Line{path});
    for (const auto& point : chart.run.points) {
      if (point.path != path) continue;
      const Timing timing = point.ok() ? point.timing : Timing{};
      line.vertices.push_back(
          {static_cast<double>(chart.run.sizeOf(point)), timing.median, timing.low, timing.high, &point});
    }
  }
  return lines;
}

std::vector<Line> speedupLines(const Chart& chart, const Comparison& comparison) {
  const auto baselines = baselineCurves(chart.run, comparison);
  std::vector<Line> lines = timeLines(chart);
  std::erase_if(lines, [&](const Line& line) {
    return comparison.baseline ? line.path == comparison.baseline : !onGpu(line.path.route);
  });
  for (auto& [path, vertices] : lines) {
    const Curve own = curveOf(chart.run, path);
    for (Vertex& vertex : vertices) {
      const auto duel = vertex.point->ok() ? duelAt(baselines, own, vertex.size) : std::nullopt;
      const double ratio = duel ? std::exp(duel->lead) : 0;
      const double doubt = duel ? std::exp(duel->doubt) : 1;
      vertex = {vertex.size, ratio, ratio / doubt, ratio * doubt, vertex.point};
    }
  }
  return lines;
}

Axis valueAxis(const Chart& chart, const std::vector<Line>& lines, bool speedup) {
  double least = speedup ? 1 : std::numeric_limits<double>::max();
  double most = speedup ? 1 : 0;
  const Axis x = chart.sizeAxis();
  for (const auto& [path, vertices] : lines) {
    for (std::size_t i = 0; i < vertices.size() && !chart.options.hidden.contains(path); ++i) {
      // A line that leaves the view still needs room up to its edge.
      const bool near = vertices[std::min(i + 1, vertices.size() - 1)].size >= x.low &&
                        vertices[i == 0 ? 0 : i - 1].size <= x.high;
      if (!near || vertices[i].value <= 0) continue;
      least = std::min(least, vertices[i].value);
      most = std::max(most, vertices[i].value);
    }
  }
  if (most == 0) return {1e-6, 1e-2};
  // The top is for the landmarks' tags.
  return Axis::covering(least, most * std::pow(most / least, 0.06));
}

void paintMarkers(QPainter& painter, Plot& plot, const Chart& chart, const std::vector<Line>& lines) {
  double gapRow = plot.area.bottom() + 2;
  for (const auto& [path, vertices] : lines) {
    if (chart.options.hidden.contains(path)) continue;
    const QColor colour = chart.theme.colour(chart.workload, path);
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return !vertex.point->ok(); })) gapRow -= 12;
    double previous = -100;
    for (const auto& vertex : vertices) {
      if (!plot.shows(vertex.size) || (vertex.point->ok() && vertex.value <= 0)) continue;
      const QPointF at{plot.xOf(vertex.size), vertex.point->ok() ? plot.yOf(vertex.value) : gapRow};
      if (!plot.area.contains(at)) continue;
      plot.hotspots.push_back({{at - QPointF{9, 9}, QSizeF{18, 18}}, vertex.point});
      const bool doubtful = vertex.point->noisy || vertex.point->throttled;
      if (at.x() - previous < 9 && !doubtful) continue;
      previous = at.x();
      if (vertex.point->ok()) {
        painter.setPen(doubtful ? QPen{colour, 1.4} : QPen{Qt::NoPen});
        painter.setBrush(doubtful ? chart.theme.surface : colour);
        paintMarker(painter, chart.workload, path, at, 3.6);
      } else {
        painter.setPen(QPen{colour, 1.6});
        painter.drawLine(at - QPointF{3.5, 3.5}, at + QPointF{3.5, 3.5});
        painter.drawLine(at - QPointF{3.5, -3.5}, at + QPointF{3.5, -3.5});
      }
    }
  }
}

std::string formatSpeedup(double ratio) {
  return ratio >= 999.5    ? formatCount(ratio) + "×"
         : ratio < 0.00099 ? "1/" + formatCount(1 / ratio)
                           : fmt::format("{:.3g}×", ratio);
}

}  // namespace

Plot paintLines(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const bool speedup = chart.options.kind == ChartKind::Speedup;
  const auto comparisons = comparisonsFor(chart.workload, chart.run.request);
  const Comparison comparison = comparisons.empty() ? Comparison{} : comparisons.front();
  const auto lines = speedup ? speedupLines(chart, comparison) : timeLines(chart);
  Plot plot{plotArea(bounds, chart), chart.sizeAxis(),
            chart.options.y.value_or(valueAxis(chart, lines, speedup))};

  const std::string rival =
      comparison.baseline ? "“" + chart.workload.label(*comparison.baseline) + "”" : "the faster CPU path";
  paintAxes(painter, plot, chart, speedup ? "Speed-up over " + rival : "Time per call (lower is faster)",
            speedup ? formatSpeedup : formatTime);
  paintWinningRanges(painter, plot, chart);
  if (speedup) {
    const double level = plot.yOf(1);
    const QColor colour =
        chart.theme.colour(chart.workload, comparison.baseline.value_or(Path{Route::CpuParallel}));
    painter.fillRect(QRectF{plot.area.left(), level - 1, plot.area.width(), 2}, colour);
    const bool below = level + 24 < plot.area.bottom();
    paintText(painter, {plot.area.right() - 6, level + (below ? 4 : -4)},
              Qt::AlignRight | (below ? Qt::AlignTop : Qt::AlignBottom), "break-even", fontOf(13), colour);
  }
  paintSeries(painter, plot, chart, lines);
  paintMarkers(painter, plot, chart, lines);
  paintLandmarks(painter, plot, chart);
  paintLineLabels(painter, plot, bounds.right(), chart, lines);
  return plot;
}

}  // namespace breakeven::ui
