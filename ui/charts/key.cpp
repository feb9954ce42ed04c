// A key in rows above the plot, for figures too narrow for labels beside it.

#include <QFontMetricsF>
#include <QPainter>

#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {

QRectF paintKeyRows(QPainter& painter, const QRectF& bounds, const Chart& chart,
                    const std::vector<KeyEntry>& entries) {
  constexpr double kLine = 16;
  constexpr double kSymbol = 26;
  constexpr double kGap = 12;
  const QFont font = fontOf(kSmallestType);
  const QFontMetricsF metrics{font};
  QPointF at = bounds.topLeft() + QPointF{0, kLine / 2};
  for (const KeyEntry& entry : entries) {
    const QString remark = entry.remark.empty() ? "" : qs(" (" + entry.remark + ")");
    const double room = bounds.width() - kSymbol - metrics.horizontalAdvance(remark);
    const QString text = metrics.elidedText(qs(entry.name), Qt::ElideMiddle, room) + remark;
    const double width = kSymbol + metrics.horizontalAdvance(text);
    if (at.x() > bounds.left() && at.x() + width > bounds.right()) at = {bounds.left(), at.y() + kLine};
    if (entry.paintSymbol) entry.paintSymbol(at + QPointF{10, 0});
    paintText(painter, at + QPointF{entry.paintSymbol ? kSymbol : 0, 0}, Qt::AlignLeft | Qt::AlignVCenter,
              text, font, chart.theme.text);
    at.rx() += width + kGap;
  }
  return {QPointF{bounds.left(), at.y() + (kLine / 2)}, bounds.bottomRight()};
}

KeyEntry keyEntryOf(QPainter& painter, const Chart& chart, const Path& path) {
  std::set<std::string_view> origins;
  for (const CurvePoint& each : curveOf(chart.run, path)) origins.insert(id(each.point->origin));
  const Qt::PenStyle style = lineStyleOf(path, origins.contains(id(Origin::Modelled)));
  const auto paintSymbol = [&painter, &chart, path, style](QPointF centre) {
    const QColor colour = chart.theme.colour(chart.workload, path);
    painter.setPen(QPen{colour, 2, style, Qt::FlatCap});
    painter.drawLine(centre - QPointF{10, 0}, centre + QPointF{10, 0});
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    paintMarker(painter, chart.workload, path, centre, 3.6);
  };
  const std::string remark = origins.empty() ? "no times" : fmt::format("{}", fmt::join(origins, ", "));
  return {chart.names().label(path), remark, paintSymbol};
}

}  // namespace breakeven::ui
