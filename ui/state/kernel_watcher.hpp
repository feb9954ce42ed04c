#pragma once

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
  void look();

  Session& session_;
  QString file_;
  bool debug_ = false;
  /// What the file held at the last look, and when it was last picked.
  QByteArray seen_;
  QByteArray picked_;
  int looksAtNothing_ = 0;
  QTimer looks_;
};

}  // namespace breakeven::ui
