#include "kernels/cuda/throttling.hpp"

#include <map>

#include "core/system/system.hpp"
#include "kernels/cuda/runtime.hpp"

namespace breakeven::cuda {
namespace {

/// The driver's management library, which knows why the clocks are low. It comes with the driver, and
/// its header is not packaged for CUDA 13.0. Its functions return 0 for success.
class ClockMonitor {
 public:
  explicit ClockMonitor(int device) {
    std::array<char, 32> bus{};
    check(cudaDeviceGetPCIBusId(bus.data(), bus.size(), device));
    try {
      const system::Library nvml{"libnvidia-ml.so.1"};
      if (nvml.symbol<int()>("nvmlInit_v2")() == 0 &&
          nvml.symbol<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2")(bus.data(), &device_) ==
              0) {
        reasons_ = nvml.symbol<Reasons>("nvmlDeviceGetCurrentClocksEventReasons");
      }
    } catch (const Unavailable&) {
      reasons_ = nullptr;
    }
  }

  [[nodiscard]] bool throttled() const {
    constexpr unsigned kPowerCap = 0x4;
    constexpr unsigned kHardwareSlowdown = 0x8;
    constexpr unsigned kThermalSlowdown = 0x20;
    constexpr unsigned kLimits = kPowerCap | kHardwareSlowdown | kThermalSlowdown;
    unsigned long long reasons = 0;
    return reasons_ != nullptr && reasons_(device_, &reasons) == 0 && (reasons & kLimits) != 0;
  }

 private:
  using Reasons = int(void*, unsigned long long*);
  void* device_ = nullptr;
  Reasons* reasons_ = nullptr;
};

}  // namespace

bool isThrottled(const Job& job) {
  // Less work than this neither heats a GPU nor is worth the time that asking takes.
  if (job.plan.work().amount() < 1e9) return false;
  static std::map<int, ClockMonitor> monitors;
  int device = 0;
  check(cudaGetDevice(&device));
  return monitors.try_emplace(device, device).first->second.throttled();
}

}  // namespace breakeven::cuda
