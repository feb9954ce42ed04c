#pragma once

#include "kernels/contract/device.hpp"
#include "kernels/devices/cuda/driver.hpp"

namespace breakeven::cuda {

inline CUdeviceptr pointerTo(Address address) {
  return address.buffer + static_cast<CUdeviceptr>(address.offset);
}

std::unique_ptr<Queue> makeQueue();
CUstream streamOf(Queue& queue);
std::unique_ptr<Event> makeEvent(bool timed);

/// Throws Unavailable if the image has no code for the device.
std::unique_ptr<Module> loadModule(std::string_view image, CUdevice device, const GpuInfo& info);

}  // namespace breakeven::cuda
