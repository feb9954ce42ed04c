#pragma once

#include "core/model/workload_info.hpp"

namespace breakeven {

/// What a run shows, for scripts, as docs/command-line.md describes it. The cause is for the size
/// `explained`.
std::string toFindingsJson(const WorkloadInfo& workload, const Run& run, std::int64_t explained);

}  // namespace breakeven
