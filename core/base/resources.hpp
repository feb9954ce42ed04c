#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace breakeven {

/// A file of resources/ that is built into the programs.
struct Resource {
  /// Such as "lessons/roofline.lesson".
  std::string_view path;
  std::string_view text;
};

/// Lessons, GPU presets, starter kernels and the icon.
std::span<const Resource> embeddedResources();
/// The recordings, as RECORDING/WORKLOAD/NAME.breakeven. They are a library of their own.
std::span<const Resource> embeddedRecordings();

/// Those of `embeddedResources` whose path starts like this, in order of path.
inline std::vector<Resource> resourcesIn(std::string_view start) {
  std::vector<Resource> found;
  for (const auto& resource : embeddedResources()) {
    if (resource.path.starts_with(start)) found.push_back(resource);
  }
  return found;
}

}  // namespace breakeven
