#pragma once

#include <QWidget>

#include "core/analysis/findings.hpp"

namespace breakeven::ui {

/// A run's headline and time chart, or why there is none.
class RunPreview final : public QWidget {
 public:
  RunPreview();

  void setRun(const Run& run, Catalogue catalogue);
  void setProblem(const QString& problem);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Run run_;
  WorkloadInfo workload_;
  Findings findings_;
  QString problem_ = " ";
};

}  // namespace breakeven::ui
