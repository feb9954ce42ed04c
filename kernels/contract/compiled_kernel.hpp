#pragma once

#include "core/model/request.hpp"
#include "kernels/contract/plan.hpp"

namespace breakeven {

/// A user's kernel as machine code.
struct CompiledKernel {
  std::string name;
  std::string image;
  /// The kernel's symbol in the image.
  std::string entry;
  std::string warnings;
};

/// The kernel that the image gets beside the user's. It writes what `launchShape` asks for: six numbers.
constexpr const char* kShapeEntry = "breakeven_shape";

/// The CUDA module exports one as `breakeven_compile`, which needs no GPU. It throws InputError with the
/// compiler's errors.
using KernelCompiler = CompiledKernel (*)(const OwnKernel&, const Signature&,
                                          const std::string& computeCapability);

}  // namespace breakeven
