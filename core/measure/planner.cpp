#include "core/measure/planner.hpp"

#include <cmath>
#include <ranges>
#include <set>

#include "core/analysis/caveats.hpp"
#include "core/analysis/cliffs.hpp"
#include "core/analysis/verdict.hpp"

namespace breakeven {
namespace {

/// Refinement stops at this many sizes, however rough the curves are.
constexpr std::size_t kMostSizes = 64;
/// Detail that cannot change the verdict is not worth a call longer than this.
constexpr double kSlowCall = 0.01;

/// The range's ends and the powers of `2^stride` between them.
std::vector<std::int64_t> grid(const Sizes& range, int stride) {
  std::vector<std::int64_t> sizes{range.first};
  for (std::int64_t size = 1; size < range.last; size <<= stride) {
    if (size > range.first + range.first / 8 && size < range.last - range.last / 8) sizes.push_back(size);
  }
  sizes.push_back(range.last);
  return sizes;
}

/// How far a point lies above the straight line between its neighbours, or the first point above the second,
/// as the logarithm of a ratio.
double bulgeAt(const Curve& curve, std::size_t i) {
  if (i + 1 == curve.size()) return 0;
  if (i == 0) return std::log(curve[0].timing.median / curve[1].timing.median);
  const auto straight = medianAt({curve[i - 1], curve[i + 1]}, curve[i].size);
  return straight ? std::log(curve[i].timing.median / *straight) : 0;
}

/// The duels at the sizes that have been measured. A recorded side has others, which cannot be refined.
std::vector<Duel> measuredDuels(const Run& run, const Comparison& comparison, std::span<const Path> paths) {
  std::vector<Duel> duels = judge(run, comparison).duels;
  std::erase_if(duels, [&](const Duel& duel) {
    return std::ranges::none_of(
        paths, [&](const Path& path) { return run.find(path, std::llround(duel.size)) != nullptr; });
  });
  return duels;
}

class Planner {
 public:
  Planner(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths)
      : workload_{workload}, run_{run}, paths_{paths} {
    for (const auto& point : run.points) {
      if (std::ranges::find(paths, point.path) != paths.end()) known_.insert(run.sizeOf(point));
    }
  }

  std::vector<Step> plan(bool detailed) && {
    const Request& request = run_.request;
    if (request.focus) want({*request.focus, "measuring the chosen size"});

    for (const auto size : request.sizes.listed) want({size, "measuring"});
    if (!request.sizes.listed.empty()) return steps_;

    const double octaves =
        std::log2(static_cast<double>(request.sizes.last) / static_cast<double>(request.sizes.first));
    for (const auto size : grid(request.sizes, std::max(1, static_cast<int>(std::ceil(octaves / 6))))) {
      want({size, "drawing a coarse curve"});
    }
    refineCrossings();
    if (!detailed) return steps_;
    if (workload_.knowsWork) refineCliffs();
    for (const auto size : grid(request.sizes, 1)) want({size, "filling in the curves"});
    // A path that was switched on later catches up with the others.
    for (const auto size : known_) want({size, "filling in the curves"});
    refineShape(std::exp2(octaves / 7));
    return steps_;
  }

 private:
  void want(const Step& step) {
    const auto lacks = [&](const Path& path) {
      return step.covers(path) && run_.find(path, step.size) == nullptr;
    };
    if (std::ranges::any_of(paths_, lacks) &&
        std::ranges::find(steps_, step.size, &Step::size) == steps_.end()) {
      steps_.push_back(step);
    }
  }

  /// Wants a point between the known sizes around `size`, unless they are within `ratio` already.
  void split(double size, double ratio, std::string_view purpose, const std::vector<Path>& only = {},
             bool decisive = false) {
    const auto above = known_.upper_bound(static_cast<std::int64_t>(size));
    if (above == known_.begin() || above == known_.end() || known_.size() >= kMostSizes) return;
    const auto below = *std::prev(above);
    // A size that some paths know already is the cheaper one to complete.
    for (const auto known : {below, *above}) want({known, purpose, only, decisive});
    if (static_cast<double>(*above) <= static_cast<double>(below) * ratio) return;
    if (const auto middle = sizeBetween(below, *above)) want({*middle, purpose, only, decisive});
  }

  void refineCrossings() {
    const bool thorough = run_.request.effort == Effort::Thorough;
    for (bool headline = true; const auto& comparison : comparisonsFor(workload_, run_.request)) {
      const double ratio = !headline ? 1.26 : thorough ? 1.07 : 1.13;
      const auto duels = measuredDuels(run_, comparison, paths_);
      for (std::size_t i = 1; i < duels.size(); ++i) {
        const Duel& before = duels[i - 1];
        const Duel& after = duels[i];
        const bool flips = (before.lead > 0) != (after.lead > 0);
        if (flips || before.winner() != after.winner()) {
          split(std::sqrt(before.size * after.size), flips ? ratio : ratio * ratio, "refining the crossover",
                {comparison.challenger, before.baseline, after.baseline}, headline);
        }
      }
      headline = false;
    }
  }

  void refineCliffs() {
    for (const auto& path : paths_) {
      if (path.route != Route::GpuResident) continue;
      const Curve curve = curveOf(run_, path);
      for (const auto& jump : jumpsOf(curve)) {
        split(std::sqrt(curve[jump].size * curve[jump + 1].size), 1.04, "locating the cliff");
        if (jump + 2 < curve.size()) split(curve[jump + 1].size, 1.2, "locating the cliff");
      }
    }
  }

  /// A new size is measured on every path, so the slowest one counts.
  [[nodiscard]] bool isQuick(double size) const {
    return std::ranges::all_of(paths_, [&](const Path& path) {
      const Point* point = run_.find(path, std::llround(size));
      return point == nullptr || point->timing.median < kSlowCall;
    });
  }

  /// Gives a narrow range enough points, and looks closer where a curve bends.
  void refineShape(double widestGap) {
    for (const auto size : known_) split(static_cast<double>(size), widestGap, "filling in the curves");
    // A program of the user's can take far longer than the times that it prints.
    if (!workload_.knowsWork) return;
    for (const auto& path : paths_) {
      const Curve curve = curveOf(run_, path);
      for (std::size_t i = 1; i + 1 < curve.size() && isQuick(curve[i + 1].size); ++i) {
        if (std::abs(bulgeAt(curve, i)) < 0.25) continue;
        split(curve[i - 1].size, 1.55, "refining the bends");
        split(curve[i].size, 1.55, "refining the bends");
      }
    }
  }

  const WorkloadInfo& workload_;
  const Run& run_;
  std::span<const Path> paths_;
  std::set<std::int64_t> known_;
  std::vector<Step> steps_;
};

class SecondLooks {
 public:
  SecondLooks(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths)
      : workload_{workload}, run_{run}, paths_{paths} {}

  std::vector<Step> plan() && {
    addWild();
    addOutOfOrder();
    if (run_.request.sizes.listed.empty()) addDoubtful();
    const auto steps = std::views::values(bySize_);
    return {steps.begin(), steps.end()};
  }

 private:
  /// Returns the size's step, or null if the point is not one that is measured here.
  Step* add(const Path& path, std::int64_t size) {
    const Point* point = run_.find(path, size);
    if (point == nullptr || !point->ok() || std::ranges::count(paths_, path) == 0) return nullptr;
    Step& step = bySize_.try_emplace(size, Step{size, "checking doubtful points"}).first->second;
    if (std::ranges::count(step.only, path) == 0) step.only.push_back(path);
    return &step;
  }

  /// A winner that no size next to it shares.
  void addWild() {
    for (const auto& comparison : comparisonsFor(workload_, run_.request)) {
      const auto duels = measuredDuels(run_, comparison, paths_);
      for (std::size_t i = 0; i < duels.size() && duels.size() > 2; ++i) {
        const int winner = duels[i].winner();
        const bool unlikeBefore = i == 0 || duels[i - 1].winner() == -winner;
        const bool unlikeAfter = i + 1 == duels.size() || duels[i + 1].winner() == -winner;
        if (winner == 0 || !unlikeBefore || !unlikeAfter) continue;
        for (const Path& path : {duels[i].baseline, comparison.challenger})
          add(path, std::llround(duels[i].size));
      }
    }
  }

  void addOutOfOrder() {
    for (const Inversion& inversion : inversionsOf(run_)) {
      for (const Point* point : {inversion.less, inversion.more}) {
        if (Step* step = add(point->path, run_.sizeOf(*point))) step->inTurns = true;
      }
    }
  }

  [[nodiscard]] std::set<std::pair<Path, double>> flanks() const {
    std::set<std::pair<Path, double>> found;
    const auto comparison = mainComparison(workload_, run_.request);
    if (!comparison) return found;
    const auto duels = measuredDuels(run_, *comparison, paths_);
    for (std::size_t i = 1; i < duels.size(); ++i) {
      if ((duels[i - 1].lead > 0) == (duels[i].lead > 0)) continue;
      for (const Duel& duel : {duels[i - 1], duels[i]})
        found.insert({{duel.baseline, duel.size}, {comparison->challenger, duel.size}});
    }
    return found;
  }

  void addDoubtful() {
    const auto flanking = flanks();
    for (const auto& path : paths_) {
      const Curve curve = curveOf(run_, path);
      for (std::size_t i = 0; i < curve.size(); ++i) {
        const Point& point = *curve[i].point;
        const bool decisive = flanking.contains({path, curve[i].size});
        // It is mostly the CPU that other programs slow down.
        const double longest = decisive || !onGpu(path.route) ? 10 * kSlowCall : kSlowCall;
        const bool affordable = run_.request.effort == Effort::Thorough || point.timing.median < longest;
        const bool overfull = !point.phases.overlapped && point.phases.length() > 1.1 * point.timing.median;
        const bool doubtful = decisive || point.noisy || overfull || bulgeAt(curve, i) > 0.12;
        Step* step = affordable && doubtful ? add(path, run_.sizeOf(point)) : nullptr;
        if (step != nullptr && decisive) step->decisive = true;
      }
    }
  }

  const WorkloadInfo& workload_;
  const Run& run_;
  std::span<const Path> paths_;
  std::map<std::int64_t, Step> bySize_;
};

}  // namespace

std::vector<Step> planSteps(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths) {
  return Planner{workload, run, paths}.plan(true);
}

std::vector<Step> planRow(const WorkloadInfo& workload, const Run& row, std::span<const Path> paths) {
  return Planner{workload, row, paths}.plan(false);
}

std::vector<Step> planSecondLooks(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths) {
  return SecondLooks{workload, run, paths}.plan();
}

std::optional<std::int64_t> sizeBetween(std::int64_t low, std::int64_t high) {
  if (high - low < 2) return std::nullopt;
  const auto at = [&](double share) {
    return static_cast<double>(low) * std::pow(static_cast<double>(high) / static_cast<double>(low), share);
  };
  for (std::int64_t unit = std::int64_t{1} << 50; unit > 1; unit /= 2) {
    const auto size = std::llround(at(0.5) / static_cast<double>(unit)) * unit;
    if (static_cast<double>(size) > at(0.3) && static_cast<double>(size) < at(0.7)) return size;
  }
  return std::clamp<std::int64_t>(std::llround(at(0.5)), low + 1, high - 1);
}

}  // namespace breakeven
