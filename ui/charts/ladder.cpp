#include <cmath>

#include "core/base/units.hpp"
#include "core/narration/report.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr std::array kBaselines{Route::CpuSingle, Route::CpuParallel};

QString ratioText(double speedup) {
  return qs(speedup >= 1 ? formatRatio(speedup) : formatRatio(1 / speedup) + " slower");
}

QString noteOn(const Rung& rung) {
  if (rung.outOfOrder) {
    return qs(fmt::format("{}, {}; lost in the noise", formatTime(*rung.outOfOrder), id(rung.origin)));
  }
  std::string note = fmt::format("{}, {}", formatTime(rung.seconds), id(rung.origin));
  if (rung.counts == Rung::Counts::NoWait) note += "; the work is not done";
  if (rung.isBound()) note += ", less the kernel";
  return qs(note);
}

/// A rung that is out of order has only a limit, which its neighbour sets.
QString figureOf(const Rung& rung, double speedup) {
  if (!rung.outOfOrder) return ratioText(speedup);
  return (rung.counts == Rung::Counts::NoWait ? "at worst " : "at best ") + ratioText(speedup);
}

/// The margin has room for "device", but not for "OpenCL device".
QString shortNameOf(const Rung& rung, const Chart& chart) {
  return chart.say(std::string{nameOf(rung)}).remove("OpenCL ");
}

void paintRung(QPainter& painter, const Plot& plot, const QRectF& row, const Rung& rung, const Chart& chart) {
  const Theme& theme = chart.theme;
  const bool wrong = rung.counts == Rung::Counts::NoWait;
  const bool tall = row.height() >= 34;
  const bool modelled = rung.origin == Origin::Modelled;
  const double right = plot.area.left() - 10;
  paintText(painter, {right, row.center().y() - (tall ? 8 : 0)}, Qt::AlignRight | Qt::AlignVCenter,
            (wrong ? "WRONG: " : "") + shortNameOf(rung, chart), fontOf(tall ? 14 : 13, QFont::Medium),
            wrong ? theme.danger : theme.text);
  if (tall)
    paintText(painter, {right, row.center().y() + 8}, Qt::AlignRight | Qt::AlignVCenter, noteOn(rung),
              fontOf(12), theme.muted);
  const double height = std::min(20.0, row.height() * 0.42);
  for (const std::size_t cores : {0U, 1U}) {
    const double speedup = rung.speedups.at(cores);
    if (speedup <= 0) continue;
    const QColor colour = theme.colour(chart.workload, {kBaselines.at(cores)});
    const double top = row.center().y() - (cores == 0 ? height : 0);
    const QRectF bar =
        QRectF{QPointF{plot.xOf(1), top + 0.5}, QPointF{plot.xOf(speedup), top + height - 0.5}}.normalized();
    const bool solid = !wrong && !rung.isBound() && !modelled && !rung.outOfOrder;
    painter.setPen(solid ? QPen{Qt::NoPen} : QPen{colour, 1.2, modelled ? Qt::DashLine : Qt::SolidLine});
    painter.setBrush(faded(colour, solid ? 1 : wrong ? 0.08F : 0.3F));
    painter.drawRect(bar);
    // A loss grows to the left, and its figure stands on the free side of the line.
    paintText(painter, {bar.right() + 5, bar.center().y()}, Qt::AlignLeft | Qt::AlignVCenter,
              figureOf(rung, speedup) + (modelled && !tall ? "*" : ""),
              fontOf(height >= 15 ? 13 : kSmallestType, QFont::Medium), theme.text);
  }
}

}  // namespace

Plot paintLadder(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const Theme& theme = chart.theme;
  Ladder ladder = ladderAt(chart.run, chart.focus(), chart.options.view.io);
  std::erase_if(ladder.rungs, [](const Rung& rung) { return rung.seconds == 0; });
  double least = 1;
  double most = 0;
  for (const auto& rung : ladder.rungs) {
    for (const double speedup : rung.speedups) {
      least = speedup > 0 ? std::min(least, speedup) : least;
      most = std::max(most, speedup);
    }
  }
  if (most == 0)
    return paintExcuse(painter, bounds, chart,
                       "The ladder takes the times of a CPU and a GPU at the chosen size.");

  Plot plot{.area = bounds.adjusted(250, 26, -16, -42), .alongSizes = false};
  const Axis bars{least / 1.3, std::max(most, 1.0) * 1.3};
  plot.x = {bars.low, bars.valueAt(plot.area.width() / (plot.area.width() - (most < 3 ? 150 : 70)))};
  plot.x.high = std::max(plot.x.high, std::pow(plot.x.low, -115 / (plot.area.width() - 115)));
  for (const double tick : plot.x.ticks(static_cast<int>(plot.area.width() / 70))) {
    painter.fillRect(QRectF{std::round(plot.xOf(tick)), plot.area.top(), 1, plot.area.height()}, theme.grid);
    paintText(painter, {plot.xOf(tick), plot.area.bottom() + 4}, Qt::AlignHCenter | Qt::AlignTop,
              qs(formatSpeedup(tick)), fontOf(13), theme.muted);
  }
  paintText(painter, {plot.area.center().x(), plot.area.bottom() + 22}, Qt::AlignHCenter | Qt::AlignTop,
            chart.say("Speed-up of the GPU"), fontOf(14), theme.muted);
  QRectF row{plot.area.topLeft(),
             QSizeF{plot.area.width(), plot.area.height() / static_cast<double>(ladder.rungs.size())}};
  for (const auto& rung : ladder.rungs) {
    paintRung(painter, plot, row, rung, chart);
    row.translate(0, row.height());
  }
  painter.fillRect(QRectF{plot.xOf(1) - 0.75, plot.area.top(), 1.5, plot.area.height()}, theme.text);

  if (row.height() < 34 && std::ranges::count(ladder.rungs, Origin::Modelled, &Rung::origin) > 0) {
    paintText(painter, {bounds.left(), plot.area.bottom() + 22}, Qt::AlignLeft | Qt::AlignTop, "* modelled",
              fontOf(12), theme.muted);
  }
  double right = bounds.right() - 16;
  for (const std::size_t cores : {1U, 0U}) {
    if (ladder.cpuSeconds.at(cores) == 0) continue;
    const QString text = qs(fmt::format("against {} ({})",
                                        !chart.workload.knowsWork ? "the CPU"
                                        : cores == 0              ? "one core"
                                                                  : "all cores",
                                        formatTime(ladder.cpuSeconds.at(cores))));
    right = paintText(painter, {right, bounds.top() + 11}, Qt::AlignRight | Qt::AlignVCenter, text,
                      fontOf(13), theme.text)
                .left() -
            18;
    painter.fillRect(QRectF{right, bounds.top() + 5, 13, 13},
                     theme.colour(chart.workload, {kBaselines.at(cores)}));
    right -= 18;
  }
  return plot;
}

}  // namespace breakeven::ui
