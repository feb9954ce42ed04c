#pragma once

#include <algorithm>

#include "kernels/contract/plan.hpp"
#include "kernels/contract/random.hpp"

namespace breakeven::correlation {

enum : std::uint8_t { kSignal, kPattern, kMaxima, kOrders, kScores };

#include "kernels/workloads/correlation/constants.h"
#include "kernels/workloads/correlation/shuffle.cuh"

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
  [[nodiscard]] std::uint32_t seed(int epoch, int maximum) const {
    return seedAfter(epoch, maximum, int{dependent});
  }

  int length;
  int taps;
  int offsets;
  int epochs;
  bool dependent;
};

template <class T>
void shuffle(T* pattern, int taps, std::uint32_t seed) {
  for (int i = taps - 1; i > 0; --i) std::swap(pattern[i], pattern[partnerOf(seed, i)]);
}

}  // namespace breakeven::correlation
