#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <QTableView>

#include "ui/charts/chart_view.hpp"
#include "ui/models/points_model.hpp"
#include "ui/panels/combo.hpp"
#include "ui/panels/log_slider.hpp"
#include "ui/panels/notice.hpp"

namespace breakeven::ui {

/// The middle of the window: the headline, the views and the size slider.
class Stage final : public QFrame {
  Q_OBJECT

 public:
  Stage(Session& session, const Theme& theme);

  [[nodiscard]] const ChartView& view() const { return *view_; }
  void showChart(ChartKind kind);

 private:
  void buildTable();
  void connectSlider();
  void switchView();
  void refresh();
  void refreshNotice();

  Session& session_;
  Notice* problem_;
  Notice* notice_;
  QLabel* headline_;
  QLabel* details_;
  QTabBar* tabs_;
  Combo* phasePath_;
  Combo* scale_;
  QStackedWidget* views_;
  ChartView* view_;
  QTableView* table_;
  PointsModel* model_;
  LogSlider* slider_;
  QLabel* provenance_;
};

}  // namespace breakeven::ui
