#pragma once

#include "kernels/devices/opencl/api.hpp"

namespace breakeven::opencl {

/// Compiles OpenCL C, or takes what an earlier process compiled for the same device and driver.
std::unique_ptr<Module> buildModule(cl_context context, cl_device_id device, const std::string& source);

cl_kernel kernelOf(Function& function);

}  // namespace breakeven::opencl
