#include <cmath>
#include <limits>
#include <ranges>

#include "core/analysis/rates.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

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
  for (auto& [path, vertices, remark] : lines) {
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

/// With a teaching variant among the CPU paths, the lesson is in the baseline: the challenger meets each in
/// turn.
bool comparesBaselines(const Request& request, const Comparison& comparison) {
  return !comparison.baseline && request.abilities().knowsWork &&
         std::ranges::any_of(request.paths,
                             [](const Path& path) { return !onGpu(path.route) && !path.variant.empty(); });
}

std::vector<Line> baselineLines(const Chart& chart, const Path& challenger) {
  std::vector<Line> lines;
  for (const auto& path : chart.run.request.paths) {
    if (onGpu(path.route)) continue;
    // The path's speed-up over the challenger, turned over.
    const auto against = speedupLines(chart, {challenger, path});
    Line& line = lines.emplace_back(*std::ranges::find(against, path, &Line::path));
    for (Vertex& vertex : line.vertices) {
      if (vertex.value > 0)
        vertex = {vertex.size, 1 / vertex.value, 1 / vertex.high, 1 / vertex.low, vertex.point};
    }
    const auto size = static_cast<double>(chart.focus());
    if (const auto duel = duelAt(chart.run, {path, challenger}, size))
      line.remark = fmt::format("{} at {}", formatSpeedup(std::exp(duel->lead)), chart.names().size(size));
  }
  return lines;
}

/// The largest work decides the unit. Work that neither computes nor moves data is counted by its size.
RateUnit unitOf(const Chart& chart) {
  const Work work = chart.run.points.empty() ? Work{} : chart.run.points.back().work;
  RateUnit unit{work};
  if (work.operations == 0 && (work.traffic == 0 || chart.workload.knowsWork) &&
      chart.swept().kind != Parameter::Kind::Bytes) {
    unit.bytes = false;
    unit.name = "/s";
  }
  return unit;
}

/// What a point gets done in this unit, or 0 if it cannot be counted so, as a pin of another kind may not.
double amountOf(const Chart& chart, const Vertex& vertex, const RateUnit& unit) {
  const Work& work = vertex.point->work;
  if (unit.name == "/s") return vertex.size;
  if (!unit.bytes) return RateUnit::nameOf(work.unit) == unit.name ? work.operations : 0;
  return work.traffic == 0 && chart.swept().kind == Parameter::Kind::Bytes ? vertex.size : work.traffic;
}

std::vector<Line> throughputLines(const Chart& chart, const RateUnit& unit) {
  std::vector<Line> lines = timeLines(chart);
  std::erase_if(lines, [](const Line& line) { return line.path.route == Route::GpuUnsynced; });
  for (auto& [path, vertices, remark] : lines) {
    const Vertex* last = nullptr;
    for (Vertex& vertex : vertices) {
      if (!vertex.point->ok()) continue;
      const double amount = amountOf(chart, vertex, unit);
      vertex = {vertex.size, amount / vertex.value, amount / vertex.high, amount / vertex.low, vertex.point};
      if (vertex.size <= chart.sizeAxis().high) last = &vertex;
    }
    if (last == nullptr) continue;
    remark = fmt::format("{} at {}", formatRate(last->value, unit.name), chart.names().count(last->size));
    if (const double peak = peakOf(chart.run, *last->point, unit); peak > 0)
      remark += fmt::format("\n{:.{}f}% of peak", 100 * last->value / peak, last->value < peak / 10 ? 1 : 0);
  }
  return lines;
}

/// The measured peaks, by whether they are a GPU's.
std::map<bool, double> peaksOf(const Run& run, const RateUnit& unit) {
  std::map<bool, double> peaks;
  for (const auto& point : run.points | std::views::reverse) {
    if (!point.ok() || peaks.contains(onGpu(point.path.route))) continue;
    if (const double peak = peakOf(run, point, unit); peak > 0) peaks[onGpu(point.path.route)] = peak;
  }
  return peaks;
}

void paintLevel(QPainter& painter, const Plot& plot, double value, const std::string& text,
                const QColor& colour) {
  const double level = plot.yOf(value);
  if (level < plot.area.top() || level > plot.area.bottom()) return;
  painter.fillRect(QRectF{plot.area.left(), level - 0.75, plot.area.width(), 1.5}, faded(colour, 0.7F));
  paintText(painter, {plot.area.left() + 6, level - 3}, Qt::AlignLeft | Qt::AlignBottom, qs(text), fontOf(13),
            colour);
}

Axis valueAxis(const Chart& chart, const std::vector<Line>& lines, const std::vector<double>& levels) {
  double least = levels.empty() ? std::numeric_limits<double>::max() : std::ranges::min(levels);
  double most = levels.empty() ? 0 : std::ranges::max(levels);
  const Axis x = chart.sizeAxis();
  for (const auto& [path, vertices, remark] : lines) {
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
  // The top is for the landmarks' tags, and below those for a peak's label.
  double headroom = 0.06;
  if (chart.options.view.kind == ChartKind::Throughput) headroom = chart.options.plain ? 0.25 : 0.14;
  return Axis::covering(least, most * std::pow(most / least, headroom));
}

void paintMarkers(QPainter& painter, Plot& plot, const Chart& chart, const std::vector<Line>& lines) {
  double gapRow = plot.area.bottom() + 2;
  for (const auto& [path, vertices, remark] : lines) {
    if (chart.options.hidden.contains(path)) continue;
    const QColor colour = chart.theme.colour(chart.workload, path);
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return !vertex.point->ok(); })) gapRow -= 12;
    double previous = -100;
    for (const auto& vertex : vertices) {
      if (!plot.shows(vertex.size) || (vertex.point->ok() && vertex.value <= 0)) continue;
      const QPointF at{plot.xOf(vertex.size), vertex.point->ok() ? plot.yOf(vertex.value) : gapRow};
      if (!plot.area.contains(at)) continue;
      plot.hotspots.push_back({{at - QPointF{9, 9}, QSizeF{18, 18}}, vertex.point});
      if (vertex.point->interpolated && vertices.size() > 1) continue;
      const bool doubtful = vertex.point->marked();
      // A modelled curve is told by its dashes, which markers would hide.
      if (at.x() - previous < (vertex.point->origin == Origin::Modelled ? 70 : 9) && !doubtful) continue;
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

/// Returns what it leaves of the bounds.
QRectF paintCurveKey(QPainter& painter, const QRectF& bounds, const Chart& chart,
                     const std::vector<Line>& lines) {
  if (!chart.options.plain) return bounds;
  std::vector<KeyEntry> entries;
  for (const Line& line : lines) {
    if (!chart.options.hidden.contains(line.path)) entries.push_back(keyEntryOf(painter, chart, line.path));
  }
  return paintKeyRows(painter, bounds, chart, entries);
}

/// The lines of the chart's kind.
std::vector<Line> linesOf(const Chart& chart, const RateUnit& unit) {
  const ChartKind kind = chart.options.view.kind;
  if (kind == ChartKind::Throughput) return throughputLines(chart, unit);
  std::vector<Line> lines = timeLines(chart);
  if (chart.options.view.veiled)
    std::erase_if(lines, [](const Line& line) { return onGpu(line.path.route); });
  if (kind != ChartKind::Speedup) return lines;
  const auto comparison = mainComparison(chart.workload, chart.run.request);
  return comparison && comparesBaselines(chart.run.request, *comparison)
             ? baselineLines(chart, comparison->challenger)
             : speedupLines(chart, comparison.value_or(Comparison{}));
}

}  // namespace

std::string formatSpeedup(double ratio) {
  return ratio >= 999.5    ? formatCount(ratio) + "×"
         : ratio < 0.00099 ? "1/" + formatCount(1 / ratio)
                           : fmt::format("{:.3g}×", ratio);
}

Plot paintLines(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const bool speedup = chart.options.view.kind == ChartKind::Speedup;
  const auto main = mainComparison(chart.workload, chart.run.request);
  const Comparison comparison = main.value_or(Comparison{});
  const bool throughput = chart.options.view.kind == ChartKind::Throughput;
  const bool baselines = speedup && main && comparesBaselines(chart.run.request, comparison);
  const RateUnit unit = unitOf(chart);
  const auto lines = linesOf(chart, unit);
  const auto pinned = pinnedLines(chart, [&](const Chart& pin) { return linesOf(pin, unit); });
  const auto peaks = throughput ? peaksOf(chart.run, unit) : std::map<bool, double>{};
  std::vector<double> levels(speedup ? 1 : 0, 1.0);
  for (const auto& [gpu, peak] : peaks) levels.push_back(peak);
  for (const auto& [pin, own] : pinned) {
    for (const auto& line : own) {
      for (const auto& vertex : line.vertices) {
        if (vertex.value > 0 && chart.sizeAxis().low <= vertex.size && vertex.size <= chart.sizeAxis().high)
          levels.push_back(vertex.value);
      }
    }
  }
  const PinKey key = paintPinKey(painter, paintCurveKey(painter, bounds, chart, lines), chart, pinned);
  Plot plot{plotArea(key.rest, chart), chart.sizeAxis(),
            chart.options.y.value_or(valueAxis(chart, lines, levels))};

  plot.quotesFocus = baselines;

  if (speedup) {
    const std::string rival =
        comparison.baseline ? "“" + chart.names().label(*comparison.baseline) + "”" : "the faster CPU path";
    paintAxes(painter, plot, chart,
              baselines ? "Speed-up of “" + chart.names().label(comparison.challenger) + "” over each"
                        : "Speed-up over " + rival,
              formatSpeedup);
  } else if (throughput) {
    paintAxes(painter, plot, chart,
              (unit.name == "/s" ? chart.swept().label : "") + unit.name + " (higher is faster)",
              [](double rate) { return formatRate(rate, ""); });
  } else {
    const std::string work = chart.run.timedWork.empty() ? "call" : chart.run.timedWork;
    paintAxes(painter, plot, chart, fmt::format("Time per {} (lower is faster)", work), formatTime);
  }
  paintWinningRanges(painter, plot, chart, lines);
  if (speedup)
    paintLevel(painter, plot, 1, "break-even",
               chart.theme.colour(chart.workload, comparison.baseline.value_or(Path{Route::CpuParallel})));
  for (const auto& [gpu, peak] : peaks) {
    paintLevel(painter, plot, peak,
               fmt::format("{} peak {}{}", inWordsOf(chart.run, gpu ? "GPU" : "CPU"),
                           formatRate(peak, unit.name), unit.bytes && !gpu ? " beyond its caches" : ""),
               chart.theme.colour(chart.workload, {gpu ? Route::GpuResident : Route::CpuParallel}));
  }

  paintSeries(painter, plot, chart, lines);
  // Markers crowd where the sweep found something, which would give a prediction away.
  if (!chart.options.view.veiled) paintMarkers(painter, plot, chart, lines);
  paintPinnedLines(painter, plot, chart, pinned, key.numbered);
  paintLandmarks(painter, plot, chart);
  if (!chart.options.plain) paintLineLabels(painter, plot, bounds.right(), chart, lines);
  return plot;
}

}  // namespace breakeven::ui
