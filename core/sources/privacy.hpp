#pragma once

#include "core/model/workload_info.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// Takes folders, and the text of the user's kernel, out of what a source is about to send.
void dropPrivateParts(const WorkloadInfo& workload, Update& update);

}  // namespace breakeven
