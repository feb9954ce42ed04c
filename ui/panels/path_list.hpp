#pragma once

#include <QCheckBox>
#include <QMenu>
#include <QVBoxLayout>

#include "ui/common/theme.hpp"
#include "ui/state/session.hpp"

namespace breakeven::ui {

/// A check box for each path that is or was on show, with its marker, and a menu that adds any other.
class PathList final : public QWidget {
  Q_OBJECT

 public:
  PathList(Session& session, const Theme& theme);

 protected:
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  /// As the chart names the curves.
  void rename();
  void fillMenu();
  void offer(QMenu* menu, const QString& text, const Path& path);
  void toggle(const Path& path, bool on);

  Session& session_;
  const Theme& theme_;
  QVBoxLayout* layout_;
  QMenu* menu_;
  /// The workload that the paths belong to.
  std::string workload_;
  std::vector<Path> paths_;
  std::vector<QCheckBox*> boxes_;
};

}  // namespace breakeven::ui
