#pragma once

#include <QCheckBox>
#include <QVBoxLayout>

#include "ui/common/theme.hpp"
#include "ui/state/session.hpp"

namespace breakeven::ui {

/// A check box for each path, with the marker and colour of its curve.
class PathList final : public QWidget {
  Q_OBJECT

 public:
  PathList(Session& session, const Theme& theme);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void refresh();
  void toggle(const Path& path, bool on);

  Session& session_;
  const Theme& theme_;
  QVBoxLayout* layout_;
  std::vector<Path> paths_;
  std::vector<QCheckBox*> boxes_;
};

}  // namespace breakeven::ui
