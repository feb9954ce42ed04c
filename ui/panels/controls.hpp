#pragma once

#include <QScrollArea>

#include "ui/common/combo.hpp"
#include "ui/common/theme.hpp"
#include "ui/state/session.hpp"

class QLabel;
class QPushButton;

namespace breakeven::ui {

/// The left panel: what to measure.
class Controls final : public QScrollArea {
  Q_OBJECT

 public:
  Controls(Session& session, const Theme& theme);

 signals:
  void commandsWanted();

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
  /// What only a source that can measure has a use for.
  QWidget* measuring_;
  QWidget* paths_;
  QPushButton* commands_;
};

}  // namespace breakeven::ui
