#include "core/system/graphics.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "core/system/posix/machine.hpp"

namespace breakeven::system {

namespace fs = std::filesystem;

std::vector<int> graphicsVendors() {
  std::vector<int> vendors;
  std::error_code none;
  for (const auto& device : fs::directory_iterator{"/sys/bus/pci/devices", none}) {
    const bool drawsPictures = field(device.path() / "class").starts_with("0x03");
    if (drawsPictures)
      vendors.push_back(static_cast<int>(std::strtol(field(device.path() / "vendor").c_str(), nullptr, 16)));
  }
  return vendors;
}

std::string adviceOnOpenClDriver(int vendor) {
  if (vendor == kIntel) {
    return "This machine's Intel GPU has no OpenCL driver. Install intel-opencl-icd (Debian, Ubuntu) or "
           "intel-compute-runtime (Fedora, Arch).";
  }
  if (vendor == kAmd) {
    return "This machine's AMD GPU has no OpenCL driver. Install ROCm's, which is rocm-opencl-icd on Debian "
           "and "
           "Ubuntu, or install mesa-opencl-icd and set RUSTICL_ENABLE=radeonsi.";
  }
  return "";
}

void useSystemsOpenClDrivers() { setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors", 0); }

bool hasOpenClLoader() { return true; }

bool hasNvidiaDriver() {
  return fs::exists("/proc/driver/nvidia") || fs::exists("/usr/lib/wsl/lib/libcuda.so.1");
}

std::string cudaDriverFile() { return "libcuda.so.1"; }

std::string nvmlFile() { return "libnvidia-ml.so.1"; }

std::string cudaToolkitFile(std::string_view name, int major) {
  return fmt::format("lib{}.so.{}", name, major);
}

VideoMemoryMeter videoMemoryMeterOf(const std::function<CardId()>& /*idOfCard*/) { return {}; }

}  // namespace breakeven::system
