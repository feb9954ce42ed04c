#pragma once

#include "core/analysis/rates.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// No work under it runs faster than min(arithmetic, bandwidth × FLOPs a byte).
struct Roof {
  /// What its slope stands for. `Cache` is the fastest point, where that beat every measured roof.
  enum class Slope : std::uint8_t { Memory, L1, Cache, PinnedCopies, OrdinaryCopies };

  bool gpu = false;
  Slope slope = Slope::Memory;
  /// In bytes of memory traffic a second.
  double bandwidth = 0;
  double arithmetic = 0;
  /// The same in its own bytes. Copies move fewer than the memory does where the kernel is repeated.
  double ownRate = 0;

  [[nodiscard]] double over(double intensity) const;
};

/// Only such a point has a place on the roofline.
bool hasFlops(const Point& point);
/// The run has times, and none of them is of such a point.
bool lacksFlops(const Run& run);

/// The counts that place a path; null if the fewest bytes do.
const KernelCounts* placingCounts(const Run& run, const Path& path);

/// A point's operations for each byte: of the sectors that its kernel requests, where those were counted, and
/// else of the fewest that must pass through memory.
double intensityOf(const Run& run, const Point& point);

/// The point that stands for a path at this size or, if its kernel was counted, at the size of that. Null
/// without one.
const Point* rooflinePointOf(const Run& run, const Path& path, double size);

/// The roofs that bound the run's paths, with those of the copies as they are at this size.
std::vector<Roof> rooflineOf(const WorkloadInfo& workload, const Run& run, double size);

}  // namespace breakeven
