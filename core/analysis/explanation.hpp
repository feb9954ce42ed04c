#pragma once

#include "core/model/workload_info.hpp"

namespace breakeven {

/// What takes most of a point's time.
enum class Bound : std::uint8_t { Unknown, Launch, Transfer, Allocation, Memory, Compute, Threads, Spill };

/// One change of the experiment.
struct Remedy {
  /// Takes the place of the point's path.
  std::optional<Path> path;
  std::optional<Path> baseline;
  Settings settings;
  std::optional<std::int64_t> size;
};

struct Explanation {
  Bound bound = Bound::Unknown;
  std::string why;
  /// Empty when nothing obvious would help.
  std::string advice;
  /// The advice as a change, where a control can make it.
  std::optional<Remedy> remedy;
};

/// Says what bounds an `ok` point, from its phases and the work that it counts, and what would help most.
Explanation explain(const WorkloadInfo& workload, const Run& run, const Point& point);

/// Makes the change for the point of `path`. A remedy's size is the caller's to go to.
void apply(const WorkloadInfo& workload, const Remedy& remedy, const Path& path, Request& request);

/// The path that is explained unless the user picks another: the verdict's challenger.
std::optional<Path> mainPath(const WorkloadInfo& workload, const Request& request);
/// The size that is explained unless the user picks another: a round one in the middle.
std::int64_t middleSize(const Sizes& sizes);

}  // namespace breakeven
