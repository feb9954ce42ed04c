#pragma once

#include <cstdint>

namespace breakeven::dense {

enum : std::uint8_t { kX, kWeights, kBias, kY };

/// Up to this batch, the best kernel is replayed from a graph, which is quicker than even a single launch.
constexpr int kLargestGraphed = 8192;

}  // namespace breakeven::dense
