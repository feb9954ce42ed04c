#pragma once

#include "core/analysis/explanation.hpp"

namespace breakeven {

/// Adds the advice that suits the cause, and its remedy. It offers nothing that the run shows to be no help.
void advise(const WorkloadInfo& workload, const Run& run, Explanation& explanation);

}  // namespace breakeven
