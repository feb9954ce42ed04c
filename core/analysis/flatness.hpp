#pragma once

#include <optional>

#include "core/model/run.hpp"

namespace breakeven {

/// A time that stays in microseconds while the CPU's passes 100 ms, as it does if nothing waits for the GPU.
struct Flatness {
  Path path;
  /// At the largest size that both sides have.
  double size = 0;
  double seconds = 0;
  double cpuSeconds = 0;
};

/// Nothing where the source verifies its results, which takes a wait.
std::optional<Flatness> flatnessOf(const Run& run, const Path& path);

}  // namespace breakeven
