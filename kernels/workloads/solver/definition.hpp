#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::solver {

enum : std::uint8_t { kStart, kResult, kSpare, kResiduals };

/// The order of the steps. They write the result and the spare grid in turn, the last one the result.
struct Steps {
  explicit Steps(const Settings& settings)
      : n{number(settings, "size")},
        count{number(settings, "iterations")},
        checkEvery{number(settings, "check-every")} {}

  /// The buffers that a step writes and reads.
  [[nodiscard]] std::size_t targetOf(Index step) const { return (count - step) % 2 == 1 ? kResult : kSpare; }
  [[nodiscard]] std::size_t sourceOf(Index step) const {
    return step == 0 ? std::size_t{kStart} : targetOf(step - 1);
  }
  /// Never the first step: once both grids are written, either is the answer on convergence.
  [[nodiscard]] bool checks(Index step) const { return step > 0 && (step + 1) % checkEvery == 0; }
  [[nodiscard]] Index nextCheck(Index step) const { return roundUp(step + 2, checkEvery) - 1; }

  Index n;
  Index count;
  Index checkEvery;
  /// The solver has converged when every cell changes by less. No grid passes 0, so all paths pay for the
  /// tests, take the same steps, and do the work that their rates count.
  float tolerance = 0;
};

}  // namespace breakeven::solver
