#pragma once

#include "core/analysis/caveats.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// One line on where the times come from, which says so when two machines are compared.
std::string provenanceOf(const Run& run);

/// "Matrix product: C = A·B, precision f32."
std::string settingsOf(const WorkloadInfo& workload, const Request& request);

/// A sentence for each caveat that the provenance does not cover.
std::vector<std::string> cautionsOf(const WorkloadInfo& workload, const Run& run,
                                    const std::set<Caveat>& caveats);

/// For a report: settings, hardware, what was timed, samples, origin and cautions.
std::vector<std::string> captionOf(const WorkloadInfo& workload, const Run& run);

/// Why points are missing: each fault, and the first gap of each other kind on each path.
std::vector<std::string> gapsOf(const WorkloadInfo& workload, const Run& run);

/// "CUDA context 310 ms, first launch 2 ms".
std::string textOf(const Run& run, const std::vector<OneOff>& costs);
/// A sentence on the GPU's one-off costs, or nothing.
std::string oneOffsOf(const Run& run);

/// "about 6.3 digits", for a point whose error was measured.
std::string rightDigitsOf(const Point& point);

}  // namespace breakeven
