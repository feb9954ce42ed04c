#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::dense {

enum : std::uint8_t { kX, kWeights, kBias, kY };

/// Up to this batch, the best kernel is replayed from a graph, which is quicker than even a single launch.
constexpr int kLargestGraphed = 8192;

/// For a wide layer, cuBLAS gains more than a second launch costs.
inline bool wantsBlas(const Job& job) {
  return job.plan.buffers[kWeights].columns > 64 && job.plan.operations > 1e8 && job.variant != "fused" &&
         job.variant != "simple";
}

}  // namespace breakeven::dense
