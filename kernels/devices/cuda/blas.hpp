#pragma once

#include "kernels/contract/device.hpp"

namespace breakeven::cuda {

/// cuBLAS is loaded at run time: linking it would slow every start, and the program would need it. Throws
/// Unavailable if it is not installed. BREAKEVEN_CUBLAS can name the library's file.
std::unique_ptr<Blas> openCublas();

}  // namespace breakeven::cuda
