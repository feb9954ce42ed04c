#pragma once

#include "kernels/contract/gpu_backend.hpp"

namespace breakeven::cuda {

/// The kernel that the compiled image gets beside the user's. It writes what `launchShape` asks for: six
/// numbers.
constexpr const char* kShapeEntry = "breakeven_shape";

/// Compiles with NVRTC, which is loaded on first use.
CompiledKernel compile(const OwnKernel& kernel, const Signature& signature,
                       const std::string& computeCapability);

}  // namespace breakeven::cuda
