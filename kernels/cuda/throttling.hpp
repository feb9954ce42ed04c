#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::cuda {

/// Whether power or heat limits hold the GPU's clocks down, right after it ran this job.
bool isThrottled(const Job& job);

}  // namespace breakeven::cuda
