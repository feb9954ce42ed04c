#pragma once

#include "kernels/contract/device.hpp"

namespace breakeven::opencl {

std::unique_ptr<Blas> openClBlast();

}  // namespace breakeven::opencl
