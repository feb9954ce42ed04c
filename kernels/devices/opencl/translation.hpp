#pragma once

#include <span>
#include <string>

#include "core/base/resources.hpp"
#include "kernels/contract/plan.hpp"

namespace breakeven::opencl {

/// A file of portable CUDA C as one text of OpenCL C, with its prelude, constants and includes. Each pointer
/// that a kernel takes becomes two parameters: a buffer, and an offset into it in bytes.
std::string translate(std::span<const Resource> sources, const std::string& file, Element real);

}  // namespace breakeven::opencl
