#pragma once

#include "core/analysis/curve.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// The two sides of a comparison at one size.
struct Duel {
  double size = 0;
  /// ln(baseline's time / challenger's time): positive where the challenger is faster.
  double lead = 0;
  /// A lead smaller than this is too close to call.
  double doubt = 0;
  Path baseline;

  /// +1 for the challenger, -1 for the baseline, 0 for too close to call.
  [[nodiscard]] int winner() const {
    return static_cast<int>(lead > doubt) - static_cast<int>(lead < -doubt);
  }
};

/// Where the winner changes, and the interval in which that is too close to call.
struct Edge {
  double size = 0;
  double low = 0;
  double high = 0;
};

/// Sizes at which the challenger wins. A missing edge is the end of the measured range.
struct WinningRange {
  std::optional<Edge> from;
  std::optional<Edge> to;
};

struct Verdict {
  Comparison comparison;
  /// With lone outliers smoothed away. Empty if the two sides share no size.
  std::vector<Duel> duels;
  std::vector<WinningRange> wins;
  /// The sizes whose measured winner the smoothing turned over.
  std::vector<double> outliers;

  [[nodiscard]] bool tooClose() const {
    return std::ranges::all_of(duels, [](const Duel& duel) { return duel.winner() == 0; });
  }
};

/// The comparisons to report, the headline's first.
std::vector<Comparison> comparisonsFor(const WorkloadInfo& workload, const Request& request);

/// The headline's, if there are two paths to compare.
std::optional<Comparison> mainComparison(const WorkloadInfo& workload, const Request& request);

/// The curves of the baseline: one path, or all CPU paths.
std::vector<Curve> baselineCurves(const Run& run, const Comparison& comparison);

/// The duel at one size, against the fastest of the baseline's curves.
std::optional<Duel> duelAt(std::span<const Curve> baselines, const Curve& challenger, double size);

/// One duel for each size of the baseline, as measured.
std::vector<Duel> duelsOf(const Run& run, const Comparison& comparison);

Verdict judge(const Run& run, const Comparison& comparison);

}  // namespace breakeven
