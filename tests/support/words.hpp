#pragma once

#include "core/narration/report.hpp"

namespace breakeven::testing {

inline std::string headlineIn(Catalogue catalogue, const Run& run) {
  const WorkloadInfo workload = workloadOf(catalogue, run);
  return headlineOf(workload, run, findingsOf(workload, run));
}

/// The headline and its details.
inline std::string verdictIn(Catalogue catalogue, const Run& run) {
  const WorkloadInfo workload = workloadOf(catalogue, run);
  return headlineIn(catalogue, run) + ". " + paragraphOf(detailsOf(workload, run, findingsOf(workload, run)));
}

}  // namespace breakeven::testing
