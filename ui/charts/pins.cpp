// Pinned runs: thin lines, with a number on each or a tick at each crossover.

#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

std::vector<const Pin*> pinsOf(const Chart& chart) {
  std::vector<const Pin*> shown;
  for (const Pin& pin : chart.pins) {
    if (pin.fits(chart.run.request) && !chart.options.view.veiled) shown.push_back(&pin);
  }
  return shown;
}

/// The stretches of a line between its gaps.
std::vector<QPolygonF> unbroken(const Plot& plot, const std::vector<Vertex>& vertices) {
  std::vector<QPolygonF> runs;
  for (bool broken = true; const auto& vertex : vertices) {
    if (std::exchange(broken, vertex.value <= 0) && !broken) runs.emplace_back();
    if (!broken) runs.back() << QPointF{plot.xOf(vertex.size), plot.yOf(vertex.value)};
  }
  return runs;
}

}  // namespace

void paintPinNumber(QPainter& painter, QPointF centre, int number, const QColor& colour, const Theme& theme) {
  painter.setPen(QPen{colour, 1});
  painter.setBrush(theme.surface);
  painter.drawEllipse(centre, 8, 8);
  paintText(painter, centre, Qt::AlignCenter, QString::number(number), fontOf(kSmallestType), theme.text);
}

std::vector<PinnedLines> pinnedLines(const Chart& chart,
                                     const std::function<std::vector<Line>(const Chart&)>& linesOf) {
  const auto pins = pinsOf(chart);
  std::vector<PinnedLines> pinned;
  for (const Pin* pin : pins) {
    auto lines = linesOf({pin->workload, pin->run, chart.findings, chart.theme, chart.options});
    // A class's machines would be a thicket with all their curves, so each keeps the two that decide.
    const auto comparison = pins.size() > 2 && pin->before.empty()
                                ? mainComparison(pin->workload, pin->run.request)
                                : std::nullopt;
    std::erase_if(lines, [&](const Line& line) {
      if (chart.options.hidden.contains(line.path) || !pin->draws(line.path)) return true;
      if (!comparison || line.path == comparison->challenger) return false;
      const Path allCores{Route::CpuParallel};
      return comparison->baseline || pin->run.request.has(allCores)
                 ? line.path != comparison->baseline.value_or(allCores)
                 : onGpu(line.path.route);
    });
    pinned.push_back({pin, std::move(lines)});
  }
  return pinned;
}

void paintPinnedLines(QPainter& painter, const Plot& plot, const Chart& chart,
                      const std::vector<PinnedLines>& pinned, bool numbered) {
  painter.save();
  painter.setClipRect(plot.area);
  std::vector<std::tuple<QPointF, int, QColor>> tags;
  // Hairlines are far quicker to draw on a screen, where many runs must fit into a frame.
  const bool many = pinned.size() > 2 && chart.options.onScreen;
  for (int number = 1; const auto& [pin, lines] : pinned) {
    if (const auto size = pin->crossover; size && !numbered)
      painter.fillRect(QRectF{plot.xOf(*size) - 0.75, plot.area.bottom() - 11, 1.5, 11}, chart.theme.text);
    // Each run has its numbers at a place of its own along the axis, since like runs lie on top of each
    // other.
    const double place = plot.area.right() - (plot.area.width() * (number - 0.5) /
                                              std::max(8.0, static_cast<double>(pinned.size())));
    for (const auto& [path, vertices, remark] : lines) {
      const auto runs = unbroken(plot, vertices);
      if (runs.empty()) continue;
      const QColor colour = chart.theme.colour(pin->workload, path);
      const bool modelled = vertices.front().point->origin == Origin::Modelled;
      painter.setPen(QPen{faded(colour, many ? 0.8F : 0.55F),
                          chart.options.bold ? 2.2
                          : many             ? 0
                                             : 1.4,
                          modelled ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin});
      for (const auto& points : runs) painter.drawPolyline(points);
      if (!numbered) continue;
      const QPolygonF& points = *std::find_if(runs.begin(), runs.end() - 1,
                                              [&](const QPolygonF& run) { return run.back().x() >= place; });
      const auto after = std::ranges::lower_bound(points, place, {}, &QPointF::x);
      QPointF at = after == points.end() ? points.back() : *after;
      if (after != points.end() && after != points.begin())
        at = QLineF{*(after - 1), at}.pointAt((place - (after - 1)->x()) / (at.x() - (after - 1)->x()));
      tags.emplace_back(at, number, colour);
    }
    ++number;
  }
  for (const auto& [at, number, colour] : tags) paintPinNumber(painter, at, number, colour, chart.theme);
  painter.restore();
}

}  // namespace breakeven::ui
