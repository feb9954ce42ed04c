#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

/// From black through red to pale yellow, always getting lighter, so that it reads in greyscale too.
QRgb heat(double share) {
  const auto ramp = [&](double from, double to) {
    return static_cast<int>(255 * std::clamp((share - from) / (to - from), 0.0, 1.0));
  };
  return qRgb(ramp(0, 0.45), ramp(0.3, 0.95), std::max(ramp(0, 0.6) / 4, ramp(0.75, 1.1)));
}

QImage imageOf(const Picture& picture, int most) {
  QImage image{picture.edge, picture.edge, QImage::Format_RGB32};
  std::ranges::transform(picture.values, reinterpret_cast<QRgb*>(image.bits()), [&](int value) {
    return picture.heatMap ? heat(static_cast<double>(value) / most) : 0xFF000000U | static_cast<QRgb>(value);
  });
  return image;
}

}  // namespace

Plot paintPictures(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const auto& pictures = chart.pictures;
  if (pictures.empty())
    return paintExcuse(painter, bounds, chart, "There is no picture yet. A saved run keeps none.");
  painter.translate(bounds.topLeft());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  const double cell = bounds.width() / static_cast<double>(pictures.size());
  const double edge = std::min(cell - 12, bounds.height() - 56.0);
  QRectF frame{(cell - edge) / 2, ((bounds.height() - edge) / 2) - 2, edge, edge};
  for (const auto& picture : pictures) {
    // A few pixels take far more work than the rest, and would leave those dark.
    auto sorted = picture.values;
    const auto brightest = sorted.begin() + (std::ssize(sorted) * 99 / 100);
    std::ranges::nth_element(sorted, brightest);
    const int most = std::max(1, *brightest);
    painter.drawImage(frame, imageOf(picture, most));
    paintText(painter, {frame.center().x(), frame.top() - 5}, Qt::AlignHCenter | Qt::AlignBottom,
              qs(picture.title), fontOf(13), chart.theme.text);
    const QRectF key{frame.center().x() - 64, frame.bottom() + 9, 128, 10};
    if (picture.heatMap) {
      for (int x = 0; x < 128; ++x)
        painter.fillRect(QRectF{key.left() + x, key.top(), 1.5, key.height()}, QColor{heat(x / 127.0)});
      paintText(painter, {key.left() - 6, key.center().y()}, Qt::AlignRight | Qt::AlignVCenter, "0",
                fontOf(12), chart.theme.muted);
      paintText(painter, {key.right() + 6, key.center().y()}, Qt::AlignLeft | Qt::AlignVCenter,
                QString::number(most) + "+", fontOf(12), chart.theme.muted);
    } else {
      paintText(painter, key.center(), Qt::AlignCenter, "Rendered on the CPU, and verified", fontOf(12),
                chart.theme.muted);
    }
    frame.translate(cell, 0);
  }
  return {.area = bounds, .alongSizes = false};
}

}  // namespace breakeven::ui
