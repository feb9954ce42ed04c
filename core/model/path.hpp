#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "core/base/ids.hpp"

namespace breakeven {

/// Where the work runs and how its data gets there.
enum class Route : std::uint8_t {
  CpuSingle,
  CpuParallel,
  GpuResident,
  GpuCopies,
  GpuAllocating,
  GpuPinned,
  GpuPipelined,
  GpuUnsynced,
  /// Times of the user's that do not say whose they are. They are never "the CPU", and go by their name.
  Unnamed,
};

constexpr auto idsOf(Route /*unused*/) {
  return std::to_array<std::string_view>({"cpu-single", "cpu-parallel", "gpu-resident", "gpu-copies",
                                          "gpu-allocating", "gpu-pinned", "gpu-pipelined", "gpu-unsynced",
                                          "unnamed"});
}

/// Whether it is, or may be, a GPU's.
constexpr bool onGpu(Route route) { return route >= Route::GpuResident; }

std::string_view label(Route route);
/// What one timed call covers.
std::string_view coverage(Route route);

/// One way to run a workload, and one curve. An empty variant means the best kernel.
struct Path {
  Route route = Route::CpuSingle;
  std::string variant;

  auto operator<=>(const Path&) const = default;
};

/// The variant that runs the user's own kernel.
constexpr std::string_view kOwnVariant = "own";
inline bool isOwn(const Path& path) { return path.variant == kOwnVariant; }

/// Whether a path runs another's kernel and adds to it: a wait, copies or allocations.
bool doesMore(const Path& path, const Path& other);

std::string id(const Path& path);
/// Reads "gpu-copies" or "gpu-resident:graph"; ":graph" is short for the latter.
Path parsePath(std::string_view text);

}  // namespace breakeven
