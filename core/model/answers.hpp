#pragma once

// How points relate to requests.

#include "core/model/point.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// The id of the machine that this process runs on.
constexpr std::string_view kLocalMachine = "local";

/// A point that has yet to be measured.
Point blankPoint(const WorkloadInfo& workload, const Request& request, std::int64_t size, const Path& path);

/// Whether the point was taken at the request's settings and within its sizes.
bool answers(const WorkloadInfo& workload, const Request& request, const Point& point);

}  // namespace breakeven
