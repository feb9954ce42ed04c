// The bars stand on the size axis itself, so that the slider beneath points at them.

#include <bit>
#include <ranges>

#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr double kSpacing = 26;

/// As many points as there is room for, the roundest sizes first.
Curve barsOf(const Curve& curve, const Plot& plot) {
  Curve candidates = curve;
  const auto roundness = [](const CurvePoint& each) {
    return std::popcount(static_cast<std::uint64_t>(each.size));
  };
  std::ranges::stable_sort(candidates, {}, roundness);
  Curve bars;
  for (const auto& candidate : candidates) {
    const auto crowds = [&](const CurvePoint& bar) {
      return std::abs(plot.xOf(bar.size) - plot.xOf(candidate.size)) < kSpacing;
    };
    if (plot.shows(candidate.size) && std::ranges::none_of(bars, crowds)) bars.push_back(candidate);
  }
  std::ranges::sort(bars, {}, &CurvePoint::size);
  return bars;
}

void paintBar(QPainter& painter, const Plot& plot, const Theme& theme, const Point& point, QRectF column,
              double unit) {
  const auto part = [&](double from, double to) {
    return QRectF{QPointF{column.left(), plot.yOf(to / unit)},
                  QPointF{column.right(), plot.yOf(from / unit)}} &
           plot.area.adjusted(-30, 0, 30, 0);
  };
  if (point.phases.overlapped) {
    painter.fillRect(part(0, point.timing.median), theme.grid);
    column.setWidth(column.width() / 3);
    for (const Phase phase : {Phase::Upload, Phase::Compute, Phase::Download}) {
      painter.fillRect(part(0, point.phases[phase]), theme.colour(phase));
      column.translate(column.width(), 0);
    }
    return;
  }
  double base = 0;
  QRectF kernel;
  for (const Phase phase : allOf<Phase>()) {
    const QRectF box = part(base, base + point.phases[phase]);
    painter.fillRect(box, theme.colour(phase));
    if (phase == Phase::Compute) kernel = box;
    base += point.phases[phase];
  }
  // The kernel keeps a hairline, however small its share.
  if (!kernel.isEmpty() && kernel.height() < 1) {
    kernel.setHeight(1);
    painter.fillRect(kernel, theme.colour(Phase::Compute));
  }
}

void paintKey(QPainter& painter, const Plot& plot, double right, const Chart& chart, const Curve& bars) {
  const Theme& theme = chart.theme;
  const Point& first = *bars.front().point;
  QPointF at{plot.area.right() + 20, plot.area.top() + 10};
  const auto remark = [&](const QString& text, const QFont& font, const QColor& colour) {
    QRectF covered;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QRectF{at, QPointF{right, plot.area.bottom() + 40}}, Qt::TextWordWrap, text, &covered);
    at.ry() += covered.height() + 2;
  };
  remark(qs(chart.names().label(first.path)), fontOf(14, QFont::Medium),
         theme.colour(chart.workload, first.path));
  remark(qs(id(first.origin)), fontOf(12), theme.muted);
  at.ry() += 10;
  for (const Phase phase : allOf<Phase>() | std::views::reverse) {
    if (std::ranges::none_of(bars, [&](const CurvePoint& bar) { return bar.point->phases[phase] > 0; }))
      continue;
    painter.fillRect(QRectF{at + QPointF{0, 1}, QSizeF{14, 14}}, theme.colour(phase));
    paintText(painter, at + QPointF{20, 8}, Qt::AlignLeft | Qt::AlignVCenter, qs(label(phase)), fontOf(14),
              theme.text);
    at.ry() += 24;
  }
  at.ry() += 4;
  if (onGpu(first.path.route))
    remark("“Launch and wait” is derived: the total, less the measured phases.", fontOf(12), theme.muted);
  at.ry() += 6;
  if (std::ranges::any_of(bars, [](const CurvePoint& bar) { return bar.point->phases.overlapped; })) {
    remark("Phases that overlap stand side by side.", fontOf(12), theme.muted);
  }
  const auto exceeds = [](const CurvePoint& bar) {
    return bar.point->wholeOfPhases() > 1.03 * bar.timing.median;
  };
  if (std::ranges::any_of(bars, exceeds))
    remark("Phases are timed in calls of their own, so their sum can differ from the time above a bar.",
           fontOf(12), theme.muted);
}

QRectF paintPlainKey(QPainter& painter, const QRectF& bounds, const Chart& chart, const Path& path) {
  const Curve curve = curveOf(chart.run, path);
  std::vector<KeyEntry> phases;
  for (const Phase phase : allOf<Phase>()) {
    if (std::ranges::none_of(curve, [&](const CurvePoint& each) { return each.point->phases[phase] > 0; }))
      continue;
    const auto paintSwatch = [&, phase](QPointF centre) {
      painter.fillRect(QRectF{centre - QPointF{4, 6}, QSizeF{14, 12}}, chart.theme.colour(phase));
    };
    phases.push_back({std::string{label(phase)}, phase == Phase::Launch ? "derived" : "", paintSwatch});
  }
  KeyEntry name = keyEntryOf(painter, chart, path);
  name.paintSymbol = {};
  const QRectF belowName = paintKeyRows(painter, bounds, chart, {name});
  return paintKeyRows(painter, belowName, chart, phases);
}

}  // namespace

Plot paintBars(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const bool shares = chart.options.view.kind == ChartKind::Shares;
  const auto path = chart.phasePath();
  const QRectF rest = chart.options.plain && path ? paintPlainKey(painter, bounds, chart, *path) : bounds;
  Plot plot{plotArea(rest, chart), chart.sizeAxis()};
  // The outermost bars need room for half their width.
  const double air = std::max(0.02, kSpacing / plot.area.width());
  if (!chart.options.x) plot.x = {plot.x.valueAt(-air), plot.x.valueAt(1 + air)};
  const Curve bars = barsOf(path ? curveOf(chart.run, *path) : Curve{}, plot);
  if (!bars.empty() &&
      std::ranges::all_of(bars, [](const CurvePoint& bar) { return bar.point->phases == Phases{}; }))
    return paintExcuse(painter, bounds, chart,
                       "These times have no phases. In a table, add columns for the upload and the download "
                       "beside the kernel.");
  const auto unitOf = [&](const CurvePoint& bar) { return shares ? bar.point->wholeOfPhases() : 1; };
  double tallest = shares ? 1 : bars.empty() ? 1e-3 : 0;
  for (const auto& bar : bars) tallest = std::max(tallest, bar.point->wholeOfPhases() / unitOf(bar));
  plot.y = chart.options.y.value_or(Axis{0, tallest * 1.12, false});

  const auto percent = [](double share) { return share > 1.001 ? "" : fmt::format("{:.0f}%", 100 * share); };
  paintAxes(
      painter, plot, chart, shares ? "Share of one call's time" : "Time per call",
      shares ? +percent : [](double seconds) { return seconds > 0 ? formatTime(seconds) : "0"; });
  if (bars.empty()) {
    paintText(painter, plot.area.center(), Qt::AlignCenter, "This path has no times here.", fontOf(15),
              chart.theme.muted);
    return plot;
  }

  double width = 50;
  for (std::size_t i = 1; i < bars.size(); ++i)
    width = std::min(width, plot.xOf(bars[i].size) - plot.xOf(bars[i - 1].size));
  width *= 0.84;
  const auto topOf = [&](const CurvePoint& bar) {
    return plot.yOf(bar.point->wholeOfPhases() / unitOf(bar));
  };
  QRectF written;
  for (const auto& bar : bars | std::views::reverse) {
    const QRectF column{plot.xOf(bar.size) - (width / 2), plot.area.top(), width, plot.area.height()};
    paintBar(painter, plot, chart.theme, *bar.point, column, unitOf(bar));
    plot.hotspots.push_back({column, bar.point});

    const QString total = qs(formatTime(bar.timing.median));
    const QFont font = fontOf(12);
    const QPointF top{column.center().x(), std::max(topOf(bar) - 3, plot.area.top() + 6)};
    const double half = QFontMetricsF{font}.horizontalAdvance(total) / 2;
    const auto covers = [&](const CurvePoint& other) {
      return topOf(other) < topOf(bar) - 5 && std::abs(plot.xOf(other.size) - top.x()) < half + (width / 2);
    };
    if ((written.isNull() || top.x() + half + 4 < written.left()) && std::ranges::none_of(bars, covers)) {
      written = paintText(painter, top, Qt::AlignHCenter | Qt::AlignBottom, total, font, chart.theme.text);
    }
  }
  if (!chart.options.plain) paintKey(painter, plot, bounds.right(), chart, bars);
  return plot;
}

}  // namespace breakeven::ui
