#pragma once

#include <QFileSystemWatcher>

#include "ui/state/session.hpp"

namespace breakeven::ui {

/// Keeps the session's kernel the same as the file that the user picked.
class KernelWatcher final : public QObject {
 public:
  explicit KernelWatcher(Session& session);

  [[nodiscard]] const QString& file() const { return file_; }
  [[nodiscard]] bool debug() const { return debug_; }
  void pick(const QString& name);
  void setDebug(bool debug);
  void drop();

 private:
  Session& session_;
  QString file_;
  bool debug_ = false;
  QFileSystemWatcher watcher_;
  QTimer settle_;
};

}  // namespace breakeven::ui
