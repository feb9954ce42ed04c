#pragma once

#include <QLabel>

namespace breakeven::ui {

/// A `plainLabel` for text that changes with every frame. It takes the width that it is given, since QLabel
/// lays its text out several times over to suggest one.
class FlowingLabel final : public QLabel {
 public:
  explicit FlowingLabel(const char* role = "") {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setProperty("role", role);
  }

  [[nodiscard]] QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }
  [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
};

}  // namespace breakeven::ui
