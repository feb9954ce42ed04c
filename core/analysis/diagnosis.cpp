#include "core/analysis/diagnosis.hpp"

#include "core/analysis/flatness.hpp"

namespace breakeven {
namespace {

/// A time must be shorter by this factor to count as a win.
constexpr double kClearly = 1.05;
constexpr double kShortCopies = 200e-6;
/// No GPU launches a kernel and reports back sooner.
constexpr double kShortestCall = 4e-6;
/// Below this share of a roof, a kernel is not bound by it.
constexpr double kNearRoof = 0.4;
/// A card whose f32 rate is this many times its f64 rate was not made for f64.
constexpr double kWeakF64 = 7;
// For each multiprocessor: the threads without which it idles, those that hide its latencies, and the most
// threads and blocks that it holds.
constexpr double kThreadsToWork = 256;
constexpr double kThreadsToFill = 1024;
constexpr double kMostThreads = 2048;
constexpr double kMostBlocks = 32;

/// How many threads of a launch the GPU can run at once.
double threadsAtOnce(const Demand& demand, double multiprocessors) {
  const double used = demand.blocks > 0 ? std::min(demand.blocks, multiprocessors) : multiprocessors;
  return std::min(demand.threads, used * std::min(kMostThreads, kMostBlocks * demand.blockThreads));
}

class Diagnosis {
 public:
  Diagnosis(const WorkloadInfo& workload, const Run& run, const Point& point)
      : workload_{workload}, run_{run}, point_{point}, size_{static_cast<double>(run.sizeOf(point))} {}

  Explanation make() && {
    facts_.point = point_;
    facts_.demand = workload_.demandOf(point_);
    facts_.multiprocessors = run_.machine(point_.machine).gpu.value_or(GpuInfo{}).multiprocessors;
    if (point_.path.route == Route::GpuUnsynced || flatnessOf(run_, point_.path)) {
      facts_.cause = Cause::Unsynced;
      return facts_;
    }
    findDuel();
    findResidentTimes();
    facts_.rate = rateOf(point_, facts_.kernelSeconds);
    facts_.cause = facts_.failsToWin() ? causeOfLoss() : limit();
    return facts_;
  }

 private:
  void findDuel() {
    const auto main = mainComparison(workload_, run_.request);
    if (!main || (main->baseline && onGpu(main->baseline->route))) return;
    facts_.duel = duelAt(run_, {main->baseline, point_.path}, size_);
  }

  /// The resident path's own times are better than what is left of a longer call.
  void findResidentTimes() {
    const auto resident = pointAt(curveOf(run_, {Route::GpuResident, point_.path.variant}), size_);
    const bool disordered =
        resident && resident->timing.median > kClearly * point_.timing.median && doesMore(point_, *resident);
    const bool usable = resident && resident->phases != Phases{} && !disordered;
    const Phases& phases = usable ? resident->phases : point_.phases;
    facts_.launchSeconds = usable ? phases[Phase::Launch] : launchWithoutCopies();
    facts_.kernelSeconds = phases[Phase::Compute];
    facts_.residentSeconds = facts_.launchSeconds + facts_.kernelSeconds;
    if (usable && phases.copies() == 0) facts_.residentSeconds = resident->timing.median;
  }

  /// The launch phase is what the others leave, so beside long copies it is only their noise. A smaller size
  /// then knows better, and without one it counts as nothing.
  [[nodiscard]] double launchWithoutCopies() const {
    const auto isTelling = [](const Point& point) {
      const double others = point.phases.copies() + point.phases.allocation();
      return point.origin == Origin::Modelled || others < kShortCopies ||
             others < point.phases[Phase::Launch];
    };
    if (isTelling(point_) || facts_.demand.roundTrips > 0) return point_.phases[Phase::Launch];
    double seconds = 0;
    for (const auto& each : curveOf(run_, point_.path)) {
      if (each.size < size_ && isTelling(*each.point)) seconds = each.point->phases[Phase::Launch];
    }
    return seconds;
  }

  [[nodiscard]] KernelRate rateOf(const Point& point, double seconds) const {
    if (seconds <= 0) return {};
    const Machine& machine = run_.machine(point.machine);
    const auto in = [&](const RateUnit& unit) {
      KernelRate rate{
          .unit = unit, .perSecond = unit.amountOf(point.work) / seconds, .rated = !machine.gpuRoofs};
      const Roofs roofs = gpuRoofsOf(machine);
      const double arithmetic = facts_.demand.inF32 ? roofs.f64 : roofs.f32;
      const bool countsFlops = point.work.unit == Work{}.unit;
      const double roof = unit.bytes ? roofs.memory : countsFlops ? arithmetic : 0;
      rate.share = roof > 0 ? rate.perSecond / roof : 0;
      return rate;
    };
    const KernelRate own = in(RateUnit{point.work});
    const KernelRate other = in(own.unit.bytes ? RateUnit::ofOperations(point.work) : RateUnit{Work{}});
    return other.share > own.share && other.share >= kNearRoof ? other : own;
  }

  [[nodiscard]] bool wouldWin(double seconds) const {
    return std::max(seconds, kShortestCall) * kClearly < facts_.cpuSeconds();
  }
  [[nodiscard]] bool manyLaunches() const { return facts_.demand.launches > 2; }
  [[nodiscard]] double oneLaunch() const {
    return facts_.launchSeconds / std::max(1.0, facts_.demand.launches);
  }

  /// Names the declared mistake, if it is of this kind.
  Cause blaming(Cause cause) {
    const auto& declared = facts_.demand.mistake;
    if (declared && declared->cause == cause) facts_.mistake = declared;
    for (const Waste& waste : countedWastes()) {
      if (waste.cause == cause) facts_.waste = waste;
    }
    return cause;
  }

  [[nodiscard]] std::span<const Waste> countedWastes() const {
    const KernelCounts* counts = run_.countsFor(point_.path);
    if (counts == nullptr || counts->size != run_.sizeOf(point_)) return {};
    return counts->wastes;
  }

  [[nodiscard]] bool copiesByChoice() const { return point_.path.route != Route::GpuResident; }

  /// Resident data is copied only where it does not fit.
  Cause causeOfCopies() {
    return point_.streamed() && !copiesByChoice() ? Cause::Spill : blaming(Cause::Copies);
  }

  Cause causeOfLoss() {
    const Phases& phases = point_.phases;
    const double kernel = facts_.kernelSeconds;
    // Such a kernel waits for each copy, so its launches' cost goes with them.
    if (facts_.demand.roundTrips > 0) {
      const bool brief = kernel < kShortestCall * facts_.demand.launches;
      return brief && !wouldWin(kernel) ? Cause::TooSmall : blaming(Cause::Copies);
    }
    const bool moves = phases.copies() + phases.allocation() > 0 && (copiesByChoice() || point_.streamed());
    if (moves && wouldWin(facts_.residentSeconds)) {
      const bool allocationDecides = wouldWin(point_.timing.median - phases.allocation());
      return allocationDecides && phases.allocation() > point_.timing.median / 10 ? Cause::Allocation
                                                                                  : causeOfCopies();
    }
    const Cause cause = causeWithoutCopies();
    // Streaming also takes the host's time, which no phase shows.
    const double moving = point_.streamed() ? point_.timing.median - kernel : phases.copies();
    const bool mostlyCopies = moves && moving > point_.wholeOfPhases() / 2;
    if (!mostlyCopies || cause == Cause::TooSmall) return cause;
    facts_.beneathCopies = cause;
    // Where the kernel has no fault to mend, the larger cost is the cause.
    const bool faultless = cause == Cause::Spill || cause == Cause::Memory || cause == Cause::Arithmetic ||
                           (cause == Cause::Unknown && !facts_.mistake);
    if (!faultless) return cause;
    return copiesByChoice() ? Cause::Copies : Cause::Spill;
  }

  Cause causeWithoutCopies() {
    const double kernel = facts_.kernelSeconds;
    if (spills()) return Cause::Spill;
    if (manyLaunches() && facts_.launchSeconds > kernel)
      return wouldWin(kernel + oneLaunch()) ? blaming(Cause::Launches) : Cause::TooSmall;
    // No kernel could win here, or this one is over in the time of a few launches.
    const bool brief = !manyLaunches() && kernel < 3 * facts_.launchSeconds;
    if (!wouldWin(oneLaunch()) || (brief && !losesByMistake())) return Cause::TooSmall;
    return causeInKernel();
  }

  /// A kernel with a known fault outlasts its launch, and would lose even without one.
  [[nodiscard]] bool losesByMistake() const {
    const auto& declared = facts_.demand.mistake;
    const bool known = declared && declared->cause != Cause::Unknown && declared->excuse.empty();
    return known && facts_.kernelSeconds > facts_.launchSeconds && !wouldWin(facts_.kernelSeconds);
  }

  Cause limit() {
    const Phases& phases = point_.phases;
    if (facts_.demand.launches == 0) return Cause::Copies;
    const double onGpu = std::max(facts_.launchSeconds, facts_.kernelSeconds);
    if (phases.allocation() > std::max(phases.copies(), onGpu)) return Cause::Allocation;
    if (phases.copies() > onGpu) return causeOfCopies();
    if (spills()) return Cause::Spill;
    return facts_.launchSeconds > facts_.kernelSeconds ? blaming(Cause::Launches) : causeInKernel();
  }

  [[nodiscard]] bool spills() const {
    const bool slowed = facts_.rate.share < 2 * kNearRoof && facts_.kernelSeconds > facts_.launchSeconds;
    return point_.overflow > 0 && !point_.streamed() && slowed;
  }

  Cause causeInKernel() {
    const Demand& demand = facts_.demand;
    const double multiprocessors = facts_.multiprocessors;
    if (!workload_.knowsWork) return Cause::Unknown;
    facts_.shapeStarves = threadsAtOnce(workload_.demandOf(point_, demand.usualShape), multiprocessors) >=
                          2 * threadsAtOnce(demand, multiprocessors);
    facts_.shapeStarves = facts_.shapeStarves && !demand.usualShape.empty() && multiprocessors > 0;
    if (facts_.shapeStarves) return Cause::FewThreads;

    const bool nearRoof = facts_.rate.share >= kNearRoof;
    if (nearRoof && !facts_.rate.unit.bytes && isWeakInF64()) return Cause::F64;
    const bool full = demand.threads >= multiprocessors * kThreadsToFill;
    if (const auto& declared = demand.mistake) {
      const bool inKernel = declared->cause != Cause::Launches && declared->cause != Cause::Copies;
      const bool excused = !declared->excuse.empty() && !full;
      const bool yieldsToRoof = declared->cause == Cause::Unknown && nearRoof;
      if (inKernel && !excused && !yieldsToRoof) return blaming(declared->cause);
    }
    if (nearRoof) return facts_.rate.unit.bytes ? Cause::Memory : Cause::Arithmetic;

    const bool idle = demand.threads < multiprocessors * (demand.mistake ? kThreadsToFill : kThreadsToWork);
    if (idle) return facts_.failsToWin() && moreWorkGivesMoreThreads() ? Cause::TooSmall : Cause::FewThreads;
    const auto wastes = countedWastes();
    if (!wastes.empty() && wastes.front().major) return blaming(wastes.front().cause);
    findFasterSize();
    return facts_.fasterAt ? Cause::TooSmall : Cause::Unknown;
  }

  [[nodiscard]] bool isWeakInF64() const {
    const Roofs roofs = gpuRoofsOf(run_.machine(point_.machine));
    return facts_.demand.inF32 && roofs.f32 >= kWeakF64 * roofs.f64;
  }

  [[nodiscard]] bool moreWorkGivesMoreThreads() const {
    const Parameter& swept = workload_.parameter(run_.request.swept);
    const std::int64_t larger = std::min(4 * run_.sizeOf(point_), swept.most);
    return workload_.demandOf(point_, {{swept.id, larger}}).threads > facts_.demand.threads;
  }

  void findFasterSize() {
    const RateUnit& unit = facts_.rate.unit;
    for (const auto& each : curveOf(run_, point_.path)) {
      const double seconds = each.point->phases[Phase::Compute];
      if (each.size <= size_ || seconds <= 0) continue;
      const double rate = unit.amountOf(each.point->work) / seconds;
      if (rate < 2 * facts_.rate.perSecond) continue;
      facts_.fasterAt = each.size;
      facts_.fasterRate = rate;
      return;
    }
  }

  const WorkloadInfo& workload_;
  const Run& run_;
  const Point& point_;
  double size_;
  Explanation facts_;
};

}  // namespace

Explanation diagnose(const WorkloadInfo& workload, const Run& run, const Point& point) {
  return Diagnosis{workload, run, point}.make();
}

}  // namespace breakeven
