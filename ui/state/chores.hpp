#pragma once

#include <QScopeGuard>
#include <deque>
#include <future>

#include "ui/state/session.hpp"

namespace breakeven::ui {

/// Does slow work on files, one piece at a time, away from the window's thread. It finishes all of it before
/// it goes. Work and results pass through futures, whose locks the thread sanitizer can see, unlike Qt's.
class Chores final : public QObject {
  Q_OBJECT

 public:
  using Then = std::function<void()>;

  explicit Chores(Session& session) {
    const auto collect = [this, &session] {
      const auto result = std::move(pending_.front());
      pending_.pop_front();
      if (const Then& then = result.get()) session.reporting(then);
    };
    connect(this, &Chores::finished, this, collect, Qt::QueuedConnection);
  }

  /// `work` must not touch the window. What it returns, if anything, runs on the window's thread; what it
  /// throws is reported there.
  void start(std::function<Then()> work) {
    const auto before = pending_.empty() ? std::shared_future<Then>{} : pending_.back();
    pending_.emplace_back(std::async(std::launch::async, [this, before, work = std::move(work)]() -> Then {
      if (before.valid()) before.wait();
      const QScopeGuard announce{[this] { Q_EMIT finished(); }};
      try {
        return work();
      } catch (const std::exception& error) {
        return [message = std::string{error.what()}] { throw InputError{message}; };
      }
    }));
  }

 signals:
  void finished();

 private:
  std::deque<std::shared_future<Then>> pending_;
};

}  // namespace breakeven::ui
