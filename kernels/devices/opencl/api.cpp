#include "kernels/devices/opencl/api.hpp"

#include "core/base/plain_text.hpp"

namespace breakeven::opencl {

void raise(cl_int status) {
  const bool noMemory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
                        status == CL_INVALID_BUFFER_SIZE;
  if (noMemory) throw OutOfMemory{"OpenCL could not allocate the memory"};
  if (status == CL_OUT_OF_RESOURCES)
    throw std::runtime_error{"OpenCL: the device ran out of resources, or its driver stopped a kernel"};
  throw std::runtime_error{fmt::format("OpenCL: error {}", status)};
}

std::string textOf(cl_device_id device, cl_device_info which) {
  std::size_t size = 0;
  check(clGetDeviceInfo(device, which, 0, nullptr, &size));
  std::string text(size, '\0');
  check(clGetDeviceInfo(device, which, size, text.data(), nullptr));
  text.erase(text.find_last_not_of(std::string_view{" \0", 2}) + 1);
  return printableLine(text);
}

}  // namespace breakeven::opencl
