#pragma once

#include <cuda.h>

#include "kernels/contract/device.hpp"

namespace breakeven::cuda {

/// CUB needs nvcc's host code and CUDA's runtime, so it is a module of its own. That exports this as
/// `breakeven_cub_sum`.
using CubSum = void (*)(CUstream, const Summation&);

}  // namespace breakeven::cuda
