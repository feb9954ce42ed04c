#pragma once

#include <filesystem>

#include "core/model/workload_info.hpp"

namespace breakeven {

// Both throw InputError, naming the cause.

/// A short, commented kernel to start from.
std::string_view starterKernel(const WorkloadInfo& workload);
OwnKernel readKernel(const std::filesystem::path& file, bool debug);

/// Has the request run the kernel beside the best one, and makes it the verdict's challenger.
void useKernel(const WorkloadInfo& workload, OwnKernel kernel, Request& request);

}  // namespace breakeven
