#pragma once

#include "core/analysis/explanation.hpp"

namespace breakeven {

/// Why the GPU does not win; or why it does, and what limits it now.
std::string whyOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation);
/// The cause alone.
std::string causeOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation);
/// Empty when nothing is known to help.
std::string adviceOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation);

}  // namespace breakeven
