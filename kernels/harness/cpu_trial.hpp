#pragma once

#include <memory>

#include "core/measure/trial.hpp"
#include "kernels/contract/cpu_kernel.hpp"

namespace breakeven {

/// A CPU path. On small work, `cpu-parallel` uses fewer threads where that is faster.
std::unique_ptr<Trial> prepareCpuTrial(CpuKernel kernel, const Job& job, Route route, const Piece& host,
                                       const Steering& steering);

}  // namespace breakeven
