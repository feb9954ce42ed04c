#include "ui/dialogs/run_preview.hpp"

#include <QPainter>

#include "ui/charts/chart.hpp"
#include "ui/charts/page.hpp"

namespace breakeven::ui {

RunPreview::RunPreview() {
  setAccessibleName("Preview");
  setMinimumSize(640, 180);
}

void RunPreview::setRun(const Run& run, Catalogue catalogue) {
  run_ = condensed(run);
  workload_ = workloadOf(catalogue, run_);
  findings_ = findingsOf(workload_, run_);
  problem_.clear();
  update();
}

void RunPreview::setProblem(const QString& problem) {
  problem_ = problem;
  update();
}

void RunPreview::paintEvent(QPaintEvent* /*event*/) {
  const Theme theme = Theme::of(palette().color(QPalette::Window).lightness() < 128);
  QPainter painter{this};
  painter.fillRect(rect(), theme.surface);
  Page page{painter, QRectF{rect()}.marginsRemoved({10, 8, 10, 4})};
  if (!problem_.isEmpty()) return page.write(problem_.toStdString(), fontOf(15), theme.danger);
  const Chart chart{workload_, run_, findings_, theme};
  page.write(chart.headline(), fontOf(17, QFont::DemiBold), theme.text);
  paintChart(painter, page.free, chart);
}

}  // namespace breakeven::ui
