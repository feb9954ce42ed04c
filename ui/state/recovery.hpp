#pragma once

#include <QLockFile>

#include "ui/state/chores.hpp"

namespace breakeven::ui {

/// Keeps a copy of what has been measured on the disk, until the window closes in good order.
class Recovery final : public QObject {
 public:
  explicit Recovery(Session& session);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  ~Recovery() override;

  /// Shows the run that a window which crashed has left, if there is one. Its file is kept.
  bool restore();

 private:
  void save();

  Session& session_;
  QString file_;
  /// Held while this process lives, so that another window leaves the copy alone.
  QLockFile lock_;
  QTimer delay_;
  Run saved_;
  std::optional<Chores> chores_;
};

}  // namespace breakeven::ui
