#pragma once

#include "kernels/devices/opencl/api.hpp"

namespace breakeven::opencl {

/// The devices of all drivers that have OpenCL 1.2 and a compiler: discrete GPUs, integrated ones, and then
/// CPUs.
std::vector<cl_device_id> usableDevices();

DeviceFacts factsOf(cl_device_id device);

}  // namespace breakeven::opencl
