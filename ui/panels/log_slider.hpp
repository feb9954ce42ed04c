#pragma once

#include <QWidget>

#include "ui/charts/axis.hpp"
#include "ui/common/theme.hpp"

namespace breakeven::ui {

/// A slider on a logarithmic axis, with one handle or two. It only reports: its owner sets the values.
class LogSlider final : public QWidget {
  Q_OBJECT

 public:
  LogSlider(const Theme& theme, const QString& name);

  void setAxis(const Axis& axis);
  void setValues(std::vector<double> values);
  /// The widget's pixels that the axis spans; by default nearly all.
  void setTrack(double left, double right);

  [[nodiscard]] double positionOf(double value) const;

 signals:
  void moved(std::size_t handle, double value);
  /// By keyboard: it should land on another value even if that is further than asked.
  void stepped(std::size_t handle, double value);
  void held(bool down);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] std::pair<double, double> track() const {
    return track_.value_or(std::pair{11.0, width() - 11.0});
  }

  const Theme& theme_;
  Axis axis_;
  std::vector<double> values_{1};
  std::size_t active_ = 0;
  std::optional<std::pair<double, double>> track_;
};

/// A round size near `wanted` that differs from `current` in the same direction.
std::int64_t stepSize(std::int64_t current, double wanted);

}  // namespace breakeven::ui
