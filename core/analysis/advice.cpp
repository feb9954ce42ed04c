#include "core/analysis/advice.hpp"

#include "core/analysis/verdict.hpp"
#include "core/base/units.hpp"

namespace breakeven {
namespace {

/// In a shorter kernel, a library's own overhead outweighs what it gains.
constexpr double kLongKernel = 100e-6;
/// Smaller copies are all latency, which pinning does not shorten.
constexpr double kLargeCopy = 128 * kKiB;

class Adviser {
 public:
  Adviser(const WorkloadInfo& workload, const Run& run, Explanation& facts)
      : workload_{workload},
        run_{run},
        facts_{facts},
        path_{facts.point.path},
        size_{static_cast<double>(run.sizeOf(facts.point))} {}

  void advise() {
    switch (facts_.cause) {
      case Cause::Unsynced:
        return offer(Advice::Wait, {.path = on(Route::GpuResident)});
      case Cause::Spill:
        return onSpill();
      case Cause::Allocation:
        return offerPath(Advice::ReuseBuffers, on(Route::GpuCopies));
      case Cause::Copies:
        return onCopies();
      case Cause::TooSmall:
        return offerMoreWork();
      case Cause::Launches:
        return onLaunches();
      case Cause::F64:
        return offerSettings(Advice::UseF32, facts_.demand.inF32.value_or(Settings{}));
      default:
        return onKernel();
    }
  }

 private:
  [[nodiscard]] Path on(Route route) const { return {route, path_.variant}; }

  void offer(Advice advice, Remedy remedy = {}) {
    facts_.advice = advice;
    const bool changes = remedy.path || remedy.size || !remedy.settings.empty();
    if (changes && workload_.knowsWork) facts_.remedy = std::move(remedy);
  }

  void offerPath(Advice advice, const Path& better) {
    const auto known = medianAt(curveOf(run_, better), size_);
    if (!known || *known < facts_.point.timing.median) offer(advice, {.path = better});
  }

  /// A swept parameter is no setting to change.
  void offerSettings(Advice advice, Settings settings) {
    settings.erase(run_.request.swept);
    if (!settings.empty()) offer(advice, {.settings = std::move(settings)});
  }

  void offerCure() {
    const Variant* variant = workload_.variantOf(path_);
    if (variant != nullptr && variant->cure && facts_.demand.cureHelps)
      offerPath(Advice::ChangeKernel, {path_.route, *variant->cure});
  }

  void onSpill() {
    const Point& point = facts_.point;
    const bool computeHeavy = !RateUnit{point.work}.bytes && facts_.demand.splits;
    const VramRules& rules = facts_.demand.vram;
    if (rules.taken > 0) return offerSettings(Advice::FreeArrays, rules.freeing);
    if (computeHeavy && !point.streamed()) return offerSettings(Advice::Stream, rules.streaming);
    Remedy smaller;
    for (const auto& each : curveOf(run_, path_)) {
      if (each.point->overflow == 0 && improvesRatio(path_, each.size))
        smaller.size = std::llround(each.size);
    }
    offer(Advice::FitInVram, smaller);
  }

  void onCopies() {
    if (facts_.mistake) return offerCure();
    if (facts_.beneathCopies || facts_.point.overflow > 0) return offer(Advice::MoreArithmetic);
    // The gain would be lost in the noise, so there is nothing to show.
    const bool slight = facts_.point.phases.copies() < facts_.point.timing.median / 4;
    const bool computes = facts_.demand.launches > 0;
    if (computes && slight) return offer(Advice::KeepResident);
    if (computes) return offerPath(Advice::KeepResident, on(Route::GpuResident));
    if (path_.route != Route::GpuPinned && facts_.point.work.traffic >= kLargeCopy)
      offerPath(Advice::PinMemory, on(Route::GpuPinned));
  }

  void onLaunches() {
    if (facts_.demand.launches <= 2) return offerMoreWork();
    if (facts_.mistake) return offerCure();
    if (!facts_.demand.graph) offer(Advice::FuseLaunches);
  }

  void onKernel() {
    const auto& mistake = facts_.mistake;
    const double kernel = facts_.kernelSeconds;
    const bool dominant = kernel > kLongKernel && kernel > facts_.point.timing.median / 2;
    // A kernel that is merely not tuned may beat a more elaborate one while both are brief.
    const bool cureGains = mistake && (mistake->cause != Cause::Unknown || kernel > 2 * facts_.launchSeconds);
    if (facts_.shapeStarves) {
      offerSettings(Advice::UndoSettings, facts_.demand.usualShape);
    } else if (mistake && !mistake->undone.empty()) {
      offerSettings(Advice::UndoSettings, mistake->undone);
    } else if (!mistake && facts_.cause == Cause::FewThreads) {
      offerMoreWork();
    } else if (cureGains || (dominant && !facts_.demand.mistake)) {
      offerCure();
    }
    if (facts_.advice == Advice::None && facts_.waste) offer(Advice::MendLine);
    if (facts_.advice == Advice::None && beatsOnlyOneCore()) offer(Advice::FairBaseline);
    if (facts_.remedy && !facts_.remedy->size && facts_.point.phases.copies() > kernel) {
      facts_.alsoResident = true;
      facts_.remedy->path = Path{Route::GpuResident, facts_.remedy->path.value_or(path_).variant};
    }
  }

  [[nodiscard]] bool beatsOnlyOneCore() const {
    if (!facts_.wins() || !workload_.knowsWork) return false;
    const bool allCoresLost = !comparisonOf(path_).baseline && run_.request.has({Route::CpuParallel});
    return facts_.duel.value_or(Duel{}).baseline.route == Route::CpuSingle && !allCoresLost;
  }

  [[nodiscard]] Comparison comparisonOf(const Path& challenger) const {
    return {mainComparison(workload_, run_.request).value_or(Comparison{}).baseline, challenger};
  }

  /// Without a CPU to compare with, there is no ratio to worsen.
  [[nodiscard]] bool improvesRatio(const Path& path, double size) const {
    const auto there = duelAt(run_, comparisonOf(path), size);
    return !facts_.duel || (there && there->lead > facts_.duel->lead);
  }

  /// The first larger size at which the path wins clearly, and by half as much again as here.
  [[nodiscard]] std::optional<std::int64_t> winningSize(const Path& path) const {
    if (!facts_.duel) return std::nullopt;
    const double wanted = std::max(0.0, facts_.duel->lead) + std::log(1.5);
    for (const Duel& duel : judge(run_, comparisonOf(path)).duels) {
      const bool inRange = duel.size > size_ && duel.size <= static_cast<double>(run_.request.sizes.last);
      if (inRange && duel.winner() > 0 && duel.lead > wanted) return std::llround(duel.size);
    }
    return std::nullopt;
  }

  void offerMoreWork() {
    if (const auto size = winningSize(path_)) return offer(Advice::MoreWork, {.size = size});
    const Path resident = on(Route::GpuResident);
    if (const auto size = winningSize(resident)) {
      facts_.alsoResident = true;
      return offer(Advice::MoreWork, {.path = resident, .size = size});
    }
    if (facts_.failsToWin()) offer(Advice::UseCpu);
  }

  const WorkloadInfo& workload_;
  const Run& run_;
  Explanation& facts_;
  Path path_;
  double size_;
};

}  // namespace

void advise(const WorkloadInfo& workload, const Run& run, Explanation& explanation) {
  Adviser{workload, run, explanation}.advise();
}

}  // namespace breakeven
