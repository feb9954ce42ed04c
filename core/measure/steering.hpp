#pragma once

#include <atomic>
#include <limits>
#include <thread>

#include "core/measure/clock.hpp"
#include "core/model/errors.hpp"

namespace breakeven {

/// How another thread, or a signal handler, steers a running job.
class Steering {
 public:
  /// For `disturbUntil`: until the next call says when it ended.
  static constexpr double kForNow = std::numeric_limits<double>::max();

  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }
  /// Throws if the job is cancelled. While the CPU is wanted elsewhere, it waits.
  void checkpoint() const {
    while (disturbedUntil_ == kForNow && !cancelled_)
      std::this_thread::sleep_for(std::chrono::microseconds{200});
    if (cancelled_) throw Interrupted{};
  }

  /// Says that the CPU is busy with something else, such as painting, until this time.
  void disturbUntil(double time) { disturbedUntil_ = time; }
  [[nodiscard]] bool quietSince(double time) const { return disturbedUntil_ <= time; }

 private:
  std::atomic<bool> cancelled_ = false;
  std::atomic<double> disturbedUntil_ = 0;
};

}  // namespace breakeven
