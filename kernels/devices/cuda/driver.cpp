#include "kernels/devices/cuda/driver.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace breakeven::cuda {
namespace {

system::Library driverLibrary() try {
  return system::Library{system::cudaDriverFile()};
} catch (const Unavailable&) {
  throw Unavailable{"no NVIDIA driver was found"};
}

int versionNumber() {
  int version = 0;
  static_cast<void>(driverLibrary().symbol<decltype(cuDriverGetVersion)>("cuDriverGetVersion")(&version));
  return version;
}

/// An older driver lacks some of the functions, so its version is looked at first.
Driver loadDriver() {
  constexpr int kMajor = CUDA_VERSION / 1000;
  if (versionNumber() == 0) throw Unavailable{"no NVIDIA driver was found"};
  if (versionNumber() / 1000 < kMajor) {
    throw Unavailable{
        fmt::format("the NVIDIA driver supports CUDA {}, and this build needs {}; update the driver",
                    driverVersion(), kMajor)};
  }
  return {driverLibrary()};
}

}  // namespace

const Driver& driver() {
  static const Driver loaded = loadDriver();
  return loaded;
}

std::string driverVersion() {
  return fmt::format("{}.{}", versionNumber() / 1000, versionNumber() % 1000 / 10);
}

system::VideoMemoryMeter videoMemoryMeterOf(CUdevice device) try {
  return system::videoMemoryMeterOf([device] {
    system::CardId card{};
    unsigned nodes = 0;
    const auto ask = driver().library.symbol<decltype(cuDeviceGetLuid)>("cuDeviceGetLuid");
    if (ask(reinterpret_cast<char*>(card.data()), &nodes, device) != CUDA_SUCCESS)
      throw Unavailable{"the card has no id"};
    return card;
  });
} catch (const Unavailable&) {
  return {};
}

void raise(CUresult result) {
  if (result == CUDA_ERROR_OUT_OF_MEMORY) throw OutOfMemory{"CUDA could not allocate the memory"};
  const char* text = nullptr;
  static_cast<void>(driver().errorString(result, &text));
  throw std::runtime_error{fmt::format("CUDA: {}", text == nullptr ? "an unknown error" : text)};
}

int attributeOf(CUdevice device, CUdevice_attribute which) {
  int value = 0;
  check(driver().deviceAttribute(&value, which, device));
  return value;
}

}  // namespace breakeven::cuda
