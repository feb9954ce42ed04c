#pragma once

#include <QWidget>

#include "ui/models/session.hpp"
#include "ui/theme.hpp"

namespace breakeven::ui {

/// The workload's output, as pictures side by side.
class PictureView final : public QWidget {
  Q_OBJECT

 public:
  PictureView(const Session& session, const Theme& theme);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const Session& session_;
  const Theme& theme_;
};

}  // namespace breakeven::ui
