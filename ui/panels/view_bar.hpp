#pragma once

#include <QLineEdit>
#include <QTabBar>

#include "ui/common/combo.hpp"
#include "ui/state/session.hpp"
class QLabel;
class QPushButton;

namespace breakeven::ui {

/// The tabs of the views, and below them the controls of the one on show.
class ViewBar final : public QWidget {
 public:
  explicit ViewBar(Session& session);

 private:
  void connectControls();
  void refresh();
  void typeIo();
  void copySentence();

  Session& session_;
  QTabBar* tabs_;
  Combo* path_;
  Combo* scale_;
  Combo* across_;
  QLabel* ioLabel_;
  QLineEdit* io_;
  QPushButton* copy_;
};

}  // namespace breakeven::ui
