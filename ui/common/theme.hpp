#pragma once

#include <QColor>
#include <QFont>
#include <QPointF>

#include "core/model/workload_info.hpp"

namespace breakeven::ui {

/// One colour for each path and each phase, everywhere: CPUs in blues, GPUs in warm hues.
struct Theme {
  bool dark = false;
  QColor surface;
  QColor panel;
  QColor border;
  QColor grid;
  QColor text;
  QColor muted;
  QColor accent;
  QColor win;
  QColor danger;
  QColor notice;

  static Theme of(bool dark);

  [[nodiscard]] QColor colour(const WorkloadInfo& workload, const Path& path) const;
  [[nodiscard]] QColor colour(Phase phase) const;

  /// Makes it the application's palette, font and style sheet.
  void install() const;
};

QFont fontOf(int pixels, QFont::Weight weight = QFont::Normal);

inline QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

/// The shapes tell curves apart in a greyscale print.
void paintMarker(QPainter& painter, const WorkloadInfo& workload, const Path& path, QPointF centre,
                 double radius);

}  // namespace breakeven::ui
