#pragma once

#include "core/base/plain_text.hpp"
#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// For a terminal: a row a size and a column a path, then the caption, why one size takes as long as it does,
/// and last the verdict.
std::string toTable(const WorkloadInfo& workload, const Run& run,
                    std::optional<std::int64_t> explained = std::nullopt);

}  // namespace breakeven
