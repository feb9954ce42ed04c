#pragma once

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// A size that still lacks points, and why it is wanted.
struct Step {
  std::int64_t size = 0;
  std::string_view purpose;
  /// The paths whose times here could change the verdict. If there are any, the others catch up later.
  std::vector<Path> decisive;

  [[nodiscard]] bool covers(const Path& path) const {
    return decisive.empty() || std::ranges::count(decisive, path) > 0;
  }
};

/// What is left to measure on `paths`, most useful first: the focus, a coarse curve, crossings, cliffs,
/// the rest of the grid, bends. It depends on the run alone, so a redirected sweep picks up where it was.
std::vector<Step> planSteps(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths);
/// The same for a row of the map, which needs only the coarse curve and its crossings.
std::vector<Step> planRow(const WorkloadInfo& workload, const Run& row, std::span<const Path> paths);

/// A point that a busy moment may have spoilt, or that would move the verdict if it had.
struct Doubt {
  const Point* point = nullptr;
  bool decisive = false;
};

/// The points on `paths` that are noisy, stand out from their curve or flank the crossover, in order of size.
/// Listed sizes have none.
std::vector<Doubt> doubtsOf(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths);

/// The roundest number, in binary, near the geometric middle of two sizes; nothing if they are adjacent.
/// Round sizes recur between requests, and spare the libraries their slow unaligned cases.
std::optional<std::int64_t> sizeBetween(std::int64_t low, std::int64_t high);

}  // namespace breakeven
