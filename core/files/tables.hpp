#pragma once

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// One row a point. Text that a spreadsheet would take for a formula stays text.
std::string toCsv(const Run& run);

/// For a terminal: a row a size and a column a path, then the caption, and last the verdict.
std::string toTable(const WorkloadInfo& workload, const Run& run);

/// "noisy", "throttled", both, or nothing.
std::string marksOf(const Point& point);

}  // namespace breakeven
