#include "kernels/devices/opencl/discovery.hpp"

#include "core/system/export.hpp"
#include "core/system/system.hpp"

namespace breakeven::opencl {
namespace {

constexpr cl_uint kMostListed = 64;
/// From AMD's cl_amd_device_attribute_query. Its CL_DEVICE_NAME is the chip's, such as gfx1030.
constexpr cl_device_info kAmdBoardName = 0x4038;

bool has(cl_device_id device, std::string_view extension) {
  return textOf(device, CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos;
}

DeviceKind kindOf(cl_device_id device) {
  // Windows' Basic Render Driver runs on the CPU, whatever type it gives.
  if (vendorOf(device) == system::kMicrosoft) return DeviceKind::Cpu;
  if ((infoOf<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) == 0) return DeviceKind::Cpu;
  return infoOf<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE ? DeviceKind::Integrated
                                                                           : DeviceKind::Discrete;
}

std::string nameOf(cl_device_id device) {
  const bool knowsBoard = has(device, "cl_amd_device_attribute_query");
  const std::string board = knowsBoard ? textOf(device, kAmdBoardName) : "";
  return board.empty() ? textOf(device, CL_DEVICE_NAME) : board;
}

/// Only NVIDIA's driver tells. The others' GPUs are reset after a few seconds, by Windows and by Linux.
bool hasWatchdog(cl_device_id device) {
  /// From cl_nv_device_attribute_query.
  constexpr cl_device_info kKernelTimeout = 0x4005;
  if (kindOf(device) == DeviceKind::Cpu) return false;
  const bool tells = has(device, "cl_nv_device_attribute_query");
  return !tells || infoOf<cl_bool>(device, kKernelTimeout) == CL_TRUE;
}

system::VideoMemoryMeter videoMemoryMeterOf(cl_device_id device) {
  // From cl_khr_device_uuid.
  constexpr cl_device_info kLuidIsValid = 0x106C;
  constexpr cl_device_info kLuid = 0x106D;
  if (!has(device, "cl_khr_device_uuid") || infoOf<cl_bool>(device, kLuidIsValid) != CL_TRUE) return {};
  return system::videoMemoryMeterOf([&] { return infoOf<system::CardId>(device, kLuid); });
}

bool isUsable(cl_device_id device) {
  const std::string version = textOf(device, CL_DEVICE_VERSION);
  const bool tooOld = version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1");
  return !tooOld && infoOf<cl_bool>(device, CL_DEVICE_AVAILABLE) == CL_TRUE &&
         infoOf<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_TRUE;
}

std::vector<OpenClDevice> list() {
  std::vector<OpenClDevice> devices;
  for (cl_device_id device : usableDevices())
    devices.push_back({nameOf(device), kindOf(device), vendorOf(device)});
  return devices;
}

}  // namespace

// Having no platform, or no device, is an error to OpenCL. It leaves the count at 0.
std::vector<cl_device_id> usableDevices() {
  system::useSystemsOpenClDrivers();
  std::array<cl_platform_id, kMostListed> platforms{};
  cl_uint platformCount = 0;
  static_cast<void>(clGetPlatformIDs(kMostListed, platforms.data(), &platformCount));
  std::vector<cl_device_id> usable;
  for (cl_platform_id platform : std::span{platforms}.first(std::min(platformCount, kMostListed))) {
    std::array<cl_device_id, kMostListed> devices{};
    cl_uint count = 0;
    static_cast<void>(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU, kMostListed,
                                     devices.data(), &count));
    std::ranges::copy_if(std::span{devices}.first(std::min(count, kMostListed)), std::back_inserter(usable),
                         isUsable);
  }
  std::ranges::stable_sort(usable, {}, kindOf);
  return usable;
}

DeviceFacts factsOf(cl_device_id device) {
  const auto bytes = [&](cl_device_info which) {
    return static_cast<Index>(infoOf<cl_ulong>(device, which));
  };
  const auto units = static_cast<int>(infoOf<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  const int vendor = vendorOf(device);
  // Intel counts its far smaller execution units.
  const bool unitsAreMultiprocessors =
      kindOf(device) != DeviceKind::Cpu && (vendor == system::kNvidia || vendor == system::kAmd);
  return {.info = {.name = nameOf(device),
                   .kind = kindOf(device),
                   .openClDriver = textOf(device, CL_DRIVER_VERSION),
                   .multiprocessors = unitsAreMultiprocessors ? units : 0,
                   .vramBytes = bytes(CL_DEVICE_GLOBAL_MEM_SIZE)},
          .api = "OpenCL",
          .blas = std::string{kStartingClBlast},
          .computeUnits = units,
          .largestBuffer = bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          .f64 = infoOf<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
          .watchdog = hasWatchdog(device),
          .videoMemory = videoMemoryMeterOf(device)};
}

}  // namespace breakeven::opencl

BREAKEVEN_EXPORT(breakeven::DeviceLister, breakeven_list_devices, breakeven::opencl::list);
