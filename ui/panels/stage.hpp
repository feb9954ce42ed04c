#pragma once

#include <QFrame>

#include "ui/charts/chart_view.hpp"
#include "ui/panels/log_slider.hpp"
#include "ui/panels/notice.hpp"
#include "ui/state/lesson_player.hpp"
#include "ui/state/points_model.hpp"
class QStackedWidget;
class QTableView;

namespace breakeven::ui {

/// The middle of the window: the lesson, the headline, the views and the size slider.
class Stage final : public QFrame {
  Q_OBJECT

 public:
  Stage(Session& session, LessonPlayer& player, const Theme& theme);

  [[nodiscard]] const ChartView& view() const { return *view_; }
  /// Large type and thick lines, for a screen of `scale` times 720 pixels; 0 ends it.
  void setPresenting(double scale);
  /// Smaller type, for a low window.
  void setCompact(bool compact);

 private:
  void restyle();
  void buildTable();
  void connectSlider();
  void startOver();
  void refresh();
  void refreshNotice();
  void refreshTable();

  Session& session_;
  LessonPlayer& player_;
  Notice* problem_;
  Notice* notice_;
  QLabel* headline_;
  QLabel* details_;
  QStackedWidget* views_;
  ChartView* view_;
  QTableView* table_;
  PointsModel* model_;
  LogSlider* slider_;
  QWidget* readout_;
  QLabel* provenance_;
  /// 0 unless it is presenting.
  double hallScale_ = 0;
  bool compact_ = false;
};

}  // namespace breakeven::ui
