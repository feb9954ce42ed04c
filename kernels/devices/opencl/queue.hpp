#pragma once

#include "kernels/devices/opencl/api.hpp"

namespace breakeven::opencl {

std::unique_ptr<Queue> makeQueue(cl_context context, cl_device_id device);
cl_command_queue handleOf(Queue& queue);
std::unique_ptr<Event> makeEvent(bool timed);

}  // namespace breakeven::opencl
