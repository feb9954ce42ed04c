#include <cmath>

#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

/// Left of the plot, for the axis's numbers and its title.
constexpr double kMargin = 80;
constexpr double kPlainMargin = 70;

}  // namespace

QRectF paintText(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text,
                 const QFont& font, const QColor& colour) {
  QRectF covered;
  painter.setFont(font);
  painter.setPen(colour);
  painter.drawText(QRectF{anchor, QSizeF{}}, static_cast<int>(alignment) | Qt::TextDontClip, text, &covered);
  return covered;
}

QRectF plotArea(const QRectF& bounds, const Chart& chart) {
  const bool keyAbove = chart.options.plain && chart.options.view.kind != ChartKind::Roofline;
  if (keyAbove) return bounds.adjusted(kPlainMargin, 8, -14, -44).toRect();
  const QFontMetricsF metrics{fontOf(14, QFont::Medium)};
  double widest = 132;
  for (const auto& path : chart.run.request.paths)
    widest = std::max(widest, metrics.horizontalAdvance(qs(chart.names().label(path))));
  return bounds.adjusted(kMargin, 10, -std::min(widest + 34, bounds.width() * 0.34), -46).toRect();
}

void paintAxes(QPainter& painter, const Plot& plot, const Chart& chart, const std::string& title,
               std::string (*format)(double), const std::string& xTitle) {
  const Theme& theme = chart.theme;
  const QRectF& area = plot.area;
  const QFont font = fontOf(13);
  const auto hairline = [&](double x, double y, double width, double height, const QColor& colour) {
    painter.fillRect(QRectF{std::round(x), std::round(y), width, height}, colour);
  };
  for (const double value : plot.y.ticks(static_cast<int>(area.height() / 36))) {
    if (format(value).empty()) continue;
    hairline(area.left(), plot.yOf(value), area.width(), 1, theme.grid);
    paintText(painter, {area.left() - 8, plot.yOf(value)}, Qt::AlignRight | Qt::AlignVCenter,
              qs(format(value)), font, theme.muted);
  }

  const Parameter& swept = chart.swept();
  const bool bytes = plot.alongSizes && swept.kind == Parameter::Kind::Bytes;
  const bool binary = bytes || (plot.alongSizes && swept.binary);
  std::string previous;
  for (const double size : plot.x.ticks(static_cast<int>(area.width() / (bytes ? 70 : 56)), binary)) {
    const std::string text = size < 1          ? fmt::format("{:.2g}", size)
                             : plot.alongSizes ? swept.format(size)
                                               : formatCount(size);
    if ((plot.alongSizes && std::abs(size - std::round(size)) > 1e-6 * size) || text == previous) continue;
    previous = text;
    hairline(plot.xOf(size), area.top(), 1, area.height(), theme.grid);
    paintText(painter, {plot.xOf(size), area.bottom() + 6}, Qt::AlignHCenter | Qt::AlignTop, qs(text), font,
              theme.muted);
  }
  hairline(area.left(), area.bottom(), area.width(), 1, faded(theme.muted, 0.6F));

  paintText(painter, {area.center().x(), area.bottom() + 26}, Qt::AlignHCenter | Qt::AlignTop,
            qs(plot.alongSizes ? swept.label : xTitle), fontOf(14), theme.muted);
  painter.save();
  painter.translate(area.left() + 2 - (chart.options.plain ? kPlainMargin : kMargin), area.center().y());
  painter.rotate(-90);
  const QFontMetricsF metrics{font};
  const double room = area.height() + 20;
  const QString withoutAside = qs(title).section(" (", 0, 0);
  const bool fits = metrics.horizontalAdvance(qs(title)) <= room;
  const QString fitted = fits ? qs(title) : metrics.elidedText(withoutAside, Qt::ElideRight, room);
  paintText(painter, {}, Qt::AlignHCenter | Qt::AlignTop, fitted, font, theme.muted);
  painter.restore();
}

}  // namespace breakeven::ui
