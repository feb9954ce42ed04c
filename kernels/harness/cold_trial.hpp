#pragma once

#include "core/measure/trial.hpp"
#include "kernels/harness/gpu.hpp"

namespace breakeven {

/// The same trial with the CPU's caches, and the GPU's if one is given, emptied before every call.
std::unique_ptr<Trial> withColdCaches(std::unique_ptr<Trial> trial, const CpuInfo& cpu, Gpu* gpu);

}  // namespace breakeven
