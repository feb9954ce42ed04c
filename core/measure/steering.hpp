#pragma once

#include <atomic>

#include "core/measure/clock.hpp"
#include "core/model/errors.hpp"

namespace breakeven {

/// How another thread, or a signal handler, steers a running job.
class Steering {
 public:
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }
  void checkpoint() const {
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
