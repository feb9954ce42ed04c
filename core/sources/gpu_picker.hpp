#pragma once

#include "core/measure/bench.hpp"
#include "core/what_if/recordings.hpp"

namespace breakeven {

/// Settles where a run's GPU times come from: a live GPU, a recording or the model.
class GpuPicker {
 public:
  GpuPicker(Bench& bench, const Recordings& recordings) : bench_{bench}, recordings_{recordings} {}

  /// Sets the run's `gpu`, and notes why it is not the one that was asked for. Returns whether the live GPU
  /// has changed to another. Throws InputError for an id that it does not know.
  bool pick(Run& run);

  /// Why the live GPU does not work, or nothing.
  [[nodiscard]] std::optional<std::string> problem() const { return bench_.gpuProblem(choice_); }

  /// The first note says why there is no live GPU, and this adds what takes its place.
  static void nameStandIn(Run& run);

 private:
  void checkId(const Request& request) const;

  Bench& bench_;
  const Recordings& recordings_;
  GpuChoice choice_;
};

}  // namespace breakeven
