#include "ui/panels/log_slider.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

namespace breakeven::ui {

LogSlider::LogSlider(const Theme& theme, const QString& name) : theme_{theme} {
  setAccessibleName(name);
  setFocusPolicy(Qt::StrongFocus);
  setFixedHeight(28);
  setCursor(Qt::PointingHandCursor);
}

void LogSlider::setAxis(const Axis& axis) {
  axis_ = axis;
  update();
}

void LogSlider::setValues(std::vector<double> values) {
  values_ = std::move(values);
  update();
}

void LogSlider::setTrack(double left, double right) {
  track_ = {left, right};
  update();
}

double LogSlider::positionOf(double value) const {
  return std::lerp(track().first, track().second, std::clamp(axis_.share(value), 0.0, 1.0));
}

void LogSlider::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  const double y = height() / 2.0;
  const auto rail = [&](double from, double to, const QColor& colour) {
    painter.setPen(QPen{colour, 5, Qt::SolidLine, Qt::RoundCap});
    painter.drawLine(QPointF{from, y}, QPointF{to, y});
  };
  rail(track().first, track().second, theme_.border);
  rail(values_.size() > 1 ? positionOf(values_.front()) : track().first, positionOf(values_.back()),
       theme_.accent);
  for (std::size_t handle = 0; handle < values_.size(); ++handle) {
    painter.setPen(QPen{theme_.accent, 2.5});
    painter.setBrush(hasFocus() && handle == active_ ? theme_.accent : theme_.surface);
    painter.drawEllipse(QPointF{positionOf(values_[handle]), y}, 8, 8);
  }
}

void LogSlider::mousePressEvent(QMouseEvent* event) {
  const double middle = (positionOf(values_.front()) + positionOf(values_.back())) / 2;
  active_ = event->position().x() < middle ? 0 : values_.size() - 1;
  Q_EMIT held(true);
  mouseMoveEvent(event);
}

void LogSlider::mouseMoveEvent(QMouseEvent* event) {
  const auto [left, right] = track();
  Q_EMIT moved(active_, axis_.valueAt(std::clamp((event->position().x() - left) / (right - left), 0.0, 1.0)));
}

void LogSlider::mouseReleaseEvent(QMouseEvent* /*event*/) { Q_EMIT held(false); }

void LogSlider::keyPressEvent(QKeyEvent* event) {
  double step = 0;
  switch (event->key()) {
    case Qt::Key_Left:
      step = -0.02;
      break;
    case Qt::Key_Right:
      step = 0.02;
      break;
    case Qt::Key_PageDown:
      step = -0.15;
      break;
    case Qt::Key_PageUp:
      step = 0.15;
      break;
    case Qt::Key_Home:
      step = -1;
      break;
    case Qt::Key_End:
      step = 1;
      break;
    case Qt::Key_Up:
    case Qt::Key_Down:
      active_ = (active_ + 1) % values_.size();
      return update();
    default:
      return QWidget::keyPressEvent(event);
  }
  Q_EMIT stepped(active_, axis_.valueAt(std::clamp(axis_.share(values_[active_]) + step, 0.0, 1.0)));
}

std::int64_t stepSize(std::int64_t current, double wanted) {
  const auto from = static_cast<double>(current);
  const std::int64_t round = roundSize(wanted);
  if (wanted > from) return round > current ? round : static_cast<std::int64_t>(std::ceil(wanted));
  return round < current ? round : std::max<std::int64_t>(1, static_cast<std::int64_t>(wanted));
}

}  // namespace breakeven::ui
