#pragma once

#include <QLineEdit>

#include "ui/common/combo.hpp"
#include "ui/panels/log_slider.hpp"
#include "ui/state/session.hpp"

namespace breakeven::ui {

/// The swept parameter and its range: two handles, and a field for each.
class RangeEditor final : public QWidget {
  Q_OBJECT

 public:
  RangeEditor(Session& session, const Theme& theme);

 private:
  void refresh();
  void preview(std::size_t handle, std::int64_t size);
  void commit();

  Session& session_;
  Combo* swept_;
  LogSlider* slider_;
  std::array<QLineEdit*, 2> fields_;
  std::array<std::int64_t, 2> ends_{};
};

}  // namespace breakeven::ui
