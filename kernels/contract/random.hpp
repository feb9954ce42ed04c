#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/contract/on_host.hpp"

namespace breakeven {

#include "kernels/contract/random_bits.cuh"

/// Any thread can make any part of an input from these, and a check can make it again.
inline std::uint32_t randomBits(std::uint32_t seed, std::int64_t index) {
  return hashOf(seed + (static_cast<std::uint32_t>(index >> 32) * 64), static_cast<std::uint32_t>(index));
}

/// Element `index` of input buffer `seed`: reals in [-1, 1) that fill their mantissa, integers 1…1000, or
/// bytes that are never poison.
template <class T>
T randomValue(std::uint32_t seed, std::int64_t index) {
  const std::uint32_t bits = randomBits(seed, index);
  if constexpr (sizeof(T) == 1) {
    return static_cast<T>(bits >> 25);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(1 + (((bits >> 16) * 1000) >> 16));
  } else if constexpr (std::is_same_v<T, float>) {
    return static_cast<float>(static_cast<std::int32_t>(bits) >> 7) * 0x1p-24F;
  } else {
    return (static_cast<std::int32_t>(bits) * 0x1p-31) +
           (static_cast<std::int32_t>((bits * 0x2C1B3C6DU) >> 10) * 0x1p-53);
  }
}

}  // namespace breakeven
