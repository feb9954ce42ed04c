#pragma once

#include <QFormLayout>

#include "ui/common/combo.hpp"
#include "ui/state/session.hpp"

namespace breakeven::ui {

/// A control for each of the workload's parameters: either the usual ones, or the folded ones.
class ParameterForm final : public QWidget {
  Q_OBJECT

 public:
  ParameterForm(Session& session, bool folded);

 private:
  void rebuild();
  void refresh();
  void set(const Parameter& parameter, const QString& text, bool snap);
  /// Whether a recording answers for this parameter, so that only its values have curves.
  [[nodiscard]] bool isRecorded(const Parameter& parameter) const;

  Session& session_;
  bool folded_;
  QFormLayout* layout_;
  const WorkloadInfo* workload_ = nullptr;
  std::string source_;
  std::vector<std::pair<const Parameter*, Combo*>> controls_;
};

}  // namespace breakeven::ui
