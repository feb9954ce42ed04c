#pragma once

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// A size that still lacks points, and why it is wanted.
struct Step {
  std::int64_t size = 0;
  std::string_view purpose;
  /// If there are any, the other paths catch up later.
  std::vector<Path> only;
  /// The times here could change the headline.
  bool decisive = false;
  /// Its GPU paths' times are in an impossible order, so they are taken again together, and replaced
  /// together.
  bool inTurns = false;

  [[nodiscard]] bool covers(const Path& path) const {
    return only.empty() || std::ranges::count(only, path) > 0;
  }
};

/// What is left to measure on `paths`, most useful first: the focus, a coarse curve, crossings, cliffs,
/// the rest of the grid, bends. It depends on the run alone, so a redirected sweep picks up where it was.
std::vector<Step> planSteps(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths);
/// The same for a row of the map, which needs only the coarse curve and its crossings.
std::vector<Step> planRow(const WorkloadInfo& workload, const Run& row, std::span<const Path> paths);

/// What a busy moment may have spoilt: points that go against their neighbours or are in an impossible order.
/// In a range, also those that are noisy, stand out from their curve or flank the crossover.
std::vector<Step> planSecondLooks(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths);

/// The roundest number, in binary, near the geometric middle of two sizes; nothing if they are adjacent.
/// Round sizes recur between requests, and spare the libraries their slow unaligned cases.
std::optional<std::int64_t> sizeBetween(std::int64_t low, std::int64_t high);

}  // namespace breakeven
