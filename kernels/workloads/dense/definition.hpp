#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::dense {

enum : std::uint8_t { kX, kWeights, kBias, kY };

/// Up to this batch, the best kernel is replayed from a graph, which is quicker than even a single launch.
constexpr int kLargestGraphed = 8192;

/// Whether the first of two kernels is the library's, which pays for a wide layer.
inline bool wantsBlas(const Job& job) {
  return job.plan.buffers[kWeights].columns > 64 && job.plan.operations > 1e8;
}

/// Many long rows through 2 to 4 outputs. For those, cuBLAS often picks a kernel that is far from the
/// memory's pace.
inline bool hasFewOutputs(Index batch, Index inputs, Index outputs) {
  return batch >= 4096 && inputs > 256 && outputs >= 2 && outputs <= 4;
}

/// The quickest way to a layer on a CUDA GPU.
enum class Way : std::uint8_t { OwnKernel, LibraryWithBias, LibraryThenBias };

inline Way bestWayOf(const Job& job) {
  const Buffer& weights = job.plan.buffers[kWeights];
  const Work work = job.plan.work();
  const bool smallLayer = weights.columns <= 32 && weights.rows <= 128;
  const bool fewInputs = weights.rows <= (job.plan.rows <= 8 ? 1024 : 256);
  // Such work is over before the library has started.
  const bool brief = fewInputs && work.operations <= 1e8 && work.traffic <= 16e6;
  if (smallLayer || brief || hasFewOutputs(job.plan.rows, weights.rows, weights.columns))
    return Way::OwnKernel;
  // cuBLAS's best kernels for long sums add no bias, and beside those sums it costs little.
  const bool longSums = weights.rows > (work.f64 ? 256 : 1500);
  return longSums ? Way::LibraryThenBias : Way::LibraryWithBias;
}

}  // namespace breakeven::dense
