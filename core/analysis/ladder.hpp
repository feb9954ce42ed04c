#pragma once

// Every speed-up that someone might claim for one size, from the most flattering to the whole program's.

#include "core/model/workload_info.hpp"

namespace breakeven {

struct Rung {
  /// What its time counts. The last two are bounds: a time less its kernel.
  enum class Counts : std::uint8_t {
    NoWait,
    Kernel,
    Copies,
    Allocation,
    Program,
    InfiniteCopies,
    InfiniteProgram
  };

  Counts counts = Counts::Kernel;
  /// The GPU's time, and the speed-up over one core and over all; 0 where a time is missing.
  double seconds = 0;
  std::array<double, 2> speedups{};
  /// The path that its time comes from.
  Route route = Route::GpuResident;
  Origin origin = Origin::Measured;
  bool streamed = false;
  /// Set if its own time was in an impossible order with its neighbour's, which then stands in for it.
  std::optional<double> outOfOrder;

  [[nodiscard]] bool isBound() const { return counts >= Counts::InfiniteCopies; }
};

struct Ladder {
  std::int64_t size = 0;
  double io = 0;
  /// In the order of Rung::Counts.
  std::vector<Rung> rungs;
  /// The times of one core and of all.
  std::array<double, 2> cpuSeconds{};
  double startUp = 0;
  /// Some of its times lie between measured sizes.
  bool interpolated = false;

  [[nodiscard]] const Rung& operator[](Rung::Counts counts) const {
    return rungs.at(static_cast<std::size_t>(counts));
  }
};

/// The paths that the ladder needs, as far as the workload has them.
std::vector<Path> ladderPaths(const WorkloadInfo& workload, const Request& request);
/// `io` is the time that a whole program spends on input and output, whichever processor computes.
Ladder ladderAt(const Run& run, std::int64_t size, double io);

bool needs(const Point& point, const OneOff& cost);
/// The one-off costs that a program would pay to make this call.
std::vector<OneOff> startUpOf(const Run& run, const Point& point);

}  // namespace breakeven
