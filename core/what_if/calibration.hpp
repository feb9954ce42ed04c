#pragma once

// Takes the model's constants from the runs of one recording.

#include "core/what_if/formula.hpp"
#include "core/what_if/recordings.hpp"

namespace breakeven::whatif {

/// The recording that the model is calibrated on.
constexpr const char* kCalibration = "h100";

/// The preset that has a recording's published figures, or null.
const GpuPreset* presetOfRecording(const std::string& recording);

Call callOf(const WorkloadInfo& workload, const Settings& settings, const std::string& variant);

/// From the recordings of the yardsticks. Throws Unavailable without them.
HostCosts calibrateHost(const Recordings& recordings, const std::string& recording);

/// Starts from the GPU's shares, and moves them until the model best fits the kernel's recorded resident
/// times.
KernelShares calibrateKernel(const Recordings& recordings, const WorkloadInfo& workload,
                             const std::string& variant, bool f64, Gpu gpu);

}  // namespace breakeven::whatif
