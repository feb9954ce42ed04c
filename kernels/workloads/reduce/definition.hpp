#pragma once

#include <cstdint>

namespace breakeven::reduce {

enum : std::uint8_t { kX, kSum, kWorkspace };

}  // namespace breakeven::reduce
