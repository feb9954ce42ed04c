#pragma once

// A run over two parameters, as one row for each value of the second.

#include "core/analysis/verdict.hpp"

namespace breakeven {

struct MapRow {
  std::int64_t value = 0;
  Verdict verdict;
  /// Of the challenger's times.
  Origin origin = Origin::Measured;
};

/// The values of the second parameter that a live map gets: those that it offers, and one between each two.
std::vector<std::int64_t> mapValuesOf(const Parameter& parameter);
/// The request for one row, on the paths that decide the verdict.
Request rowRequest(const WorkloadInfo& workload, const Request& request, std::int64_t value);
/// The rows that have a verdict so far, in order.
std::vector<MapRow> mapOf(const WorkloadInfo& workload, const Run& run);

}  // namespace breakeven
