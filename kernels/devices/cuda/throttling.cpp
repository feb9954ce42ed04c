#include "kernels/devices/cuda/throttling.hpp"

#include "core/base/errors.hpp"
#include "kernels/devices/cuda/driver.hpp"

namespace breakeven::cuda {

// The library's header is not packaged for CUDA 13.0. Its functions return 0 for success.
ClockMonitor::ClockMonitor(CUdevice device) {
  std::array<char, 32> bus{};
  check(driver().deviceBusId(bus.data(), bus.size(), device));
  try {
    const system::Library nvml{"libnvidia-ml.so.1"};
    if (nvml.symbol<int()>("nvmlInit_v2")() != 0) return;
    if (nvml.symbol<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2")(bus.data(), &device_) != 0)
      return;
    reasons_ = nvml.symbol<Reasons>("nvmlDeviceGetCurrentClocksEventReasons");
  } catch (const Unavailable&) {
    reasons_ = nullptr;
  }
}

bool ClockMonitor::throttled() const {
  constexpr unsigned kPowerCap = 0x4;
  constexpr unsigned kHardwareSlowdown = 0x8;
  constexpr unsigned kThermalSlowdown = 0x20;
  constexpr unsigned kLimits = kPowerCap | kHardwareSlowdown | kThermalSlowdown;
  unsigned long long reasons = 0;
  return reasons_ != nullptr && reasons_(device_, &reasons) == 0 && (reasons & kLimits) != 0;
}

}  // namespace breakeven::cuda
