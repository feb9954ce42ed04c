#pragma once

#include <QScrollArea>

#include "ui/models/session.hpp"
#include "ui/panels/combo.hpp"
#include "ui/theme.hpp"

class QLabel;

namespace breakeven::ui {

/// The left panel: what to measure.
class Controls final : public QScrollArea {
  Q_OBJECT

 public:
  Controls(Session& session, const Theme& theme);

 private:
  QWidget* buildMore();
  void refresh();
  void compare();

  Session& session_;
  Combo* workload_;
  QLabel* formula_;
  QLabel* summary_;
  Combo* baseline_;
  Combo* challenger_;
  Combo* effort_;
  /// What imported timings have no use for.
  QWidget* measuring_;
};

}  // namespace breakeven::ui
