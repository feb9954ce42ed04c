#pragma once

// Every speed-up that someone might claim for one size, from the most flattering to the whole program's.

#include "core/model/workload_info.hpp"

namespace breakeven {

struct Rung {
  enum class Kind : std::uint8_t { Wrong, Honest, Bound };

  std::string name;
  Kind kind = Kind::Honest;
  /// The GPU's time, and the speed-up over one core and over all; 0 where a time is missing.
  double seconds = 0;
  std::array<double, 2> speedups{};
  /// The path that its time comes from.
  Route route = Route::GpuResident;
  Origin origin = Origin::Measured;
};

struct Ladder {
  std::vector<Rung> rungs;
  /// The times of one core and of all.
  std::array<double, 2> cpuSeconds{};
  double startUp = 0;
  /// Some of its times lie between measured sizes.
  bool interpolated = false;
  /// For a report. Empty without the time with copies.
  std::string sentence;
};

/// The paths that the ladder needs, as far as the workload has them.
std::vector<Path> ladderPaths(const WorkloadInfo& workload, const Request& request);
/// `io` is the time that a whole program spends on input and output, whichever processor computes.
Ladder ladderAt(const WorkloadInfo& workload, const Run& run, std::int64_t size, double io);

}  // namespace breakeven
