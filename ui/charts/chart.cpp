#include "ui/charts/chart.hpp"

#include "core/files/tables.hpp"
#include "ui/charts/parts.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {

std::optional<Path> Chart::phasePath() const {
  const auto& paths = run.request.paths;
  if (options.phasePath && run.request.has(*options.phasePath)) return options.phasePath;
  if (const auto comparisons = comparisonsFor(workload, run.request); !comparisons.empty())
    return comparisons.front().challenger;
  return paths.empty() ? std::nullopt : std::optional{paths.back()};
}

QString Chart::describe(const Point& point) const {
  std::string text = fmt::format("{}, at {}\n", workload.label(point.path),
                                 workload.phrase(run.request.swept, static_cast<double>(run.sizeOf(point))));
  if (!point.ok()) return qs(text + fmt::format("{}: {}", id(point.status), point.reason));
  const Timing& timing = point.timing;
  text += fmt::format("{}  ({} to {}, {} samples)\n", formatTime(timing.median), formatTime(timing.low),
                      formatTime(timing.high), timing.samples);
  for (const Phase phase : allOf<Phase>()) {
    if (onGpu(point.path.route) && point.phases[phase] > 0)
      text += fmt::format("{}: {}\n", label(phase), formatTime(point.phases[phase]));
  }
  const std::string marks = marksOf(point);
  return qs(text +
            fmt::format("{}; {}{}{}", point.kernel, id(point.origin), marks.empty() ? "" : "; ", marks));
}

Plot paintChart(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const bool bars = chart.options.kind == ChartKind::Phases || chart.options.kind == ChartKind::Shares;
  Plot plot = (bars                                        ? paintBars
               : chart.options.kind == ChartKind::Roofline ? paintRoofline
                                                           : paintLines)(painter, bounds, chart);
  painter.restore();
  return plot;
}

}  // namespace breakeven::ui
