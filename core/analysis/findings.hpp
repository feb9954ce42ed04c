#pragma once

#include "core/analysis/cliffs.hpp"
#include "core/analysis/verdict.hpp"

namespace breakeven {

/// What a run shows, as numbers and in words. The window and the command line say the same.
struct Findings {
  /// The headline's first.
  std::vector<Verdict> verdicts;
  std::vector<Cliff> cliffs;
  std::string headline;
  /// Further sentences: intervals, the second comparison, cliffs.
  std::vector<std::string> details;
};

Findings findingsOf(const WorkloadInfo& workload, const Run& run);

/// "The GPU wins from n ≈ 900 on, copies included".
std::string sentenceOf(const WorkloadInfo& workload, const Run& run, const Verdict& verdict);

/// "GPU with copies is 3.9× faster than CPU, all cores", or that they are too close to call.
std::string describe(const WorkloadInfo& workload, const Duel& duel, const Path& challenger);

/// "VRAM cliff", "L2 cache cliff" or "Cliff".
std::string title(const Cliff& cliff);

}  // namespace breakeven
