#pragma once

#include "core/analysis/findings.hpp"
#include "core/model/cause.hpp"

namespace breakeven {

/// What a lesson's text takes for granted, in a form that a run can confirm or refute.
struct Claim {
  enum class Kind : std::uint8_t {
    /// `path` is clearly faster than `other`.
    Faster,
    /// `path` is within a factor of two of `other`.
    Near,
    /// `path` has `cause`.
    Because,
    /// `path` has a time, is out of memory, or has a timeline.
    Timed,
    OutOfMemory,
    Traced,
    /// The verdict has a crossover.
    Crossover,
    VramCliff,
  };

  Kind kind = Kind::Crossover;
  Path path;
  Path other;
  Cause cause = Cause::Unknown;

  /// The paths that it speaks of.
  [[nodiscard]] std::vector<Path> paths() const;
  bool operator==(const Claim&) const = default;
};

constexpr auto idsOf(Claim::Kind /*unused*/) {
  return std::to_array<std::string_view>(
      {"faster", "near", "cause", "timed", "out-of-memory", "timeline", "crossover", "vram-cliff"});
}

/// Reads "faster :fused :separate" or "cause gpu-copies copies". Throws InputError.
Claim parseClaim(const std::string& text);
std::string textOf(const Claim& claim);

bool holds(const Claim& claim, const WorkloadInfo& workload, const Run& run, const Findings& findings,
           std::int64_t size);

}  // namespace breakeven
