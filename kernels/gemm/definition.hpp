#pragma once

#include <cstdint>

namespace breakeven::gemm {

enum : std::uint8_t { kA, kB, kC };

}  // namespace breakeven::gemm
