#pragma once

#include <cuda.h>

namespace breakeven::cuda {

/// Asks the driver's management library why the clocks are low. Without that library, they never are.
class ClockMonitor {
 public:
  explicit ClockMonitor(CUdevice device);

  [[nodiscard]] bool throttled() const;

 private:
  using Reasons = int(void*, unsigned long long*);

  void* device_ = nullptr;
  Reasons* reasons_ = nullptr;
};

}  // namespace breakeven::cuda
