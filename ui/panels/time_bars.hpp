#pragma once

#include <QWidget>

#include "ui/common/theme.hpp"

namespace breakeven::ui {

/// One bar for each path at one size, split into phases, and below them one path's phases in figures.
class TimeBars final : public QWidget {
  Q_OBJECT

 public:
  explicit TimeBars(const Theme& theme);

  /// A point without samples is interpolated. `detailed` is the path whose phases are listed.
  void show(const WorkloadInfo& workload, const Run& run, std::vector<Point> points,
            std::optional<Path> detailed);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void paintBar(QPainter& painter, const Point& point, const QRectF& bar, double longest) const;
  void paintPhases(QPainter& painter, const Point& point, double top) const;
  [[nodiscard]] const Point* detailedPoint() const;

  const Theme& theme_;
  const WorkloadInfo* workload_ = nullptr;
  std::vector<Point> points_;
  std::map<Path, QString> labels_;
  std::optional<Path> detailed_;
};

}  // namespace breakeven::ui
