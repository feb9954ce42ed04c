#pragma once

#include "core/analysis/explanation.hpp"

namespace breakeven {

/// All of an explanation but its advice. Where the GPU does not win, the cause is what would have to change
/// for it to. Else it is what takes most of its time.
Explanation diagnose(const WorkloadInfo& workload, const Run& run, const Point& point);

}  // namespace breakeven
