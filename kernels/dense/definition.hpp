#pragma once

#include <cstdint>

namespace breakeven::dense {

enum : std::uint8_t { kX, kWeights, kBias, kY };

}  // namespace breakeven::dense
