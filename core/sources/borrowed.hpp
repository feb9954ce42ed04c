#pragma once

#include "core/what_if/model.hpp"

namespace breakeven {

/// Adds the points of `paths` from the recording or the preset that the request names, with their machine and
/// any notes. Sizes between recorded ones are interpolated. Where the recording has no curve for a GPU path,
/// the model stands in.
void addBorrowed(const WorkloadInfo& workload, const Recordings& recordings, Model& model,
                 std::span<const Path> paths, Run& run);

/// Replaces the modelled points of a run on a preset, after a change of its request.
void remodel(const WorkloadInfo& workload, Model& model, Run& run);

}  // namespace breakeven
