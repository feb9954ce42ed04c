#pragma once

#include <cstdint>
#include <vector>

#include "core/base/ids.hpp"

namespace breakeven {

/// What the host does during a call, and then what the GPU does.
enum class Activity : std::uint8_t { Allocate, Stage, Copy, Launch, Wait, Free, Upload, Compute, Download };
constexpr auto idsOf(Activity /*unused*/) {
  return std::to_array<std::string_view>(
      {"allocate", "stage", "copy", "launch", "wait", "free", "upload", "compute", "download"});
}
constexpr bool onHost(Activity activity) { return activity < Activity::Upload; }

/// In seconds from the start of the call.
struct Span {
  Activity activity = Activity::Launch;
  double start = 0;
  double end = 0;

  bool operator==(const Span&) const = default;
};

/// The timestamps of one instrumented call.
struct Timeline {
  std::vector<Span> spans;
  /// The wall time of that call, which exceeds the point's median by what the instrumentation added.
  double seconds = 0;
  /// The call had more spans than are kept, so its end is missing.
  bool truncated = false;

  bool operator==(const Timeline&) const = default;
};

}  // namespace breakeven
