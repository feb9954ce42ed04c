#pragma once

#include "kernels/contract/plan.hpp"
#include "kernels/workloads/vector_add/constants.h"

namespace breakeven::vector_add {

enum : std::uint8_t { kX, kY };

// y += f(x). f is `intensity - 1` operations: steps of t = t·kScale + kShift, and a last t = t·kScale if the
// count is odd.
constexpr double kScale = SCALE;
constexpr double kShift = SHIFT;

struct Extra {
  explicit Extra(const Settings& settings)
      : steps{static_cast<int>((number(settings, "intensity") - 1) / 2)},
        scales{number(settings, "intensity") % 2 == 0} {}

  [[nodiscard]] bool any() const { return steps > 0 || scales; }

  int steps;
  bool scales;
};

}  // namespace breakeven::vector_add
