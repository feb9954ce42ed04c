#pragma once

#include <QThreadPool>

#include "ui/models/session.hpp"

namespace breakeven::ui {

/// Does slow work on files, one piece at a time, away from the window's thread. It finishes all of it before
/// it goes.
class Chores final : public QObject {
 public:
  using Then = std::function<void()>;

  explicit Chores(Session& session) : session_{session} { pool_.setMaxThreadCount(1); }

  /// `work` must not touch the window. What it returns, if anything, runs on the window's thread; what it
  /// throws is reported there.
  void start(std::function<Then()> work) {
    pool_.start([this, work = std::move(work)] {
      Then then;
      try {
        then = work();
      } catch (const std::exception& error) {
        then = [message = std::string{error.what()}] { throw InputError{message}; };
      }
      if (then)
        QMetaObject::invokeMethod(
            this, [this, then = std::move(then)] { session_.reporting(then); }, Qt::QueuedConnection);
    });
  }

 private:
  Session& session_;
  QThreadPool pool_;
};

}  // namespace breakeven::ui
