#pragma once

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// "NVIDIA H100, recorded": the hardware and origin of the GPU paths, or of the CPU paths. Empty without any.
std::string sourceOf(const Run& run, bool gpu);

/// Whether the CPU's times and the GPU's come from different machines.
bool comparesTwoMachines(const Run& run);

/// One line on where the times come from, which says so when two machines are compared.
std::string provenanceOf(const Run& run);

/// "Matrix product: C = A·B, precision f32."
std::string settingsOf(const WorkloadInfo& workload, const Request& request);

/// What a reader must know to read this run rightly: our placement, f64 rates, no cuBLAS.
std::vector<std::string> cautionsOf(const Run& run);

/// For a report: settings, hardware, what was timed, samples, origin and cautions.
std::vector<std::string> captionOf(const WorkloadInfo& workload, const Run& run);

/// Why points are missing: each fault, and the first gap of each other kind on each path.
std::vector<std::string> gapsOf(const WorkloadInfo& workload, const Run& run);

/// "CUDA context 310 ms, first launch 2 ms", or empty.
std::string oneOffsOf(const Run& run);

}  // namespace breakeven
