#pragma once

#include "kernels/devices/simulator/execution.hpp"

namespace breakeven::simulator {

/// In steps.
struct Effort {
  /// A call that would take more is counted from a sample.
  double inAll = 0;
  /// A block that takes more is stopped as endless.
  double inBlock = 0;
  /// How many launches share `inAll`, where that is known beforehand.
  double launches = 0;
};

/// Runs the launches of one call, or a sample of them, and adds up their counts.
class Census {
 public:
  Census(Heap& heap, Effort effort, const Steering& steering)
      : heap_{heap}, effort_{effort}, steering_{steering} {}

  /// Throws Unavailable if even a sample is too long.
  void launch(const std::shared_ptr<const Kernel>& kernel, const LaunchShape& shape,
              std::span<const std::uint64_t> arguments);

  void seekNoRaces() { watch_.findsRaces = false; }
  /// While this is false, the memory holds what a GPU's would.
  [[nodiscard]] bool sampled() const { return sampled_; }
  [[nodiscard]] const Watch& watch() const { return watch_; }
  /// Sets all but the inspection's files and its fault.
  void report(Inspection& inspection) const;

 private:
  /// Launches that differ at most in their numbers and in where their pointers lead.
  struct Alike {
    std::shared_ptr<const Kernel> kernel;
    LaunchShape shape;
    double launches = 0;
    double simulated = 0;
    std::vector<Tally> tallies;
  };

  void run(Alike& alike, std::span<const std::uint64_t> arguments);
  void runSample(Execution& execution, Range blocks, double stepsOfBlock, const Context& context);
  void runBlock(Execution& execution, Index block, double weight, const Context& context);

  Heap& heap_;
  Effort effort_;
  const Steering& steering_;
  Watch watch_;
  std::map<std::vector<Index>, Alike> launches_;
  double steps_ = 0;
  double launchesRun_ = 0;
  bool sampled_ = false;
  bool stopped_ = false;
};

}  // namespace breakeven::simulator
