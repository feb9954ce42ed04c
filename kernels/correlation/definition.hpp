#pragma once

#include <algorithm>

#include "kernels/contract/plan.hpp"
#include "kernels/contract/random.hpp"

namespace breakeven::correlation {

enum : std::uint8_t { kSignal, kPattern, kMaxima, kOrders, kScores };

/// Sums of this many products of numbers up to 1,000 fit in 32 bits.
constexpr int kLongestPattern = 1024;
/// The most runs of epochs that the GPU works on side by side.
constexpr Index kMostChunks = 16384;

struct Problem {
  explicit Problem(const Settings& settings)
      : length{static_cast<int>(number(settings, "size"))},
        taps{static_cast<int>(std::min<Index>(number(settings, "pattern"), length))},
        offsets{length - taps + 1},
        epochs{static_cast<int>(number(settings, "epochs"))},
        dependent{chosen(settings, "dependent", "true")} {}

  /// Whether the epochs can run side by side.
  [[nodiscard]] bool separable() const { return !dependent || epochs == 1; }

  /// What the shuffle after an epoch is seeded with.
  [[nodiscard]] BREAKEVEN_ANYWHERE std::uint32_t seed(int epoch, int maximum) const {
    return randomBits(dependent ? maximum : 0, epoch);
  }

  int length;
  int taps;
  int offsets;
  int epochs;
  bool dependent;
};

/// The place, up to `i`, that a Fisher–Yates shuffle swaps with place `i`.
BREAKEVEN_ANYWHERE inline int partnerOf(std::uint32_t seed, int i) {
  return static_cast<int>((std::uint64_t{randomBits(seed, i)} * (i + 1)) >> 32);
}

template <class T>
BREAKEVEN_ANYWHERE void swapPlaces(T* pattern, int i, int j) {
  const T held = pattern[i];
  pattern[i] = pattern[j];
  pattern[j] = held;
}

template <class T>
BREAKEVEN_ANYWHERE void shuffle(T* pattern, int taps, std::uint32_t seed) {
  for (int i = taps - 1; i > 0; --i) swapPlaces(pattern, i, partnerOf(seed, i));
}

}  // namespace breakeven::correlation
