#include "core/analysis/explanation.hpp"

#include <cmath>

#include "core/analysis/rates.hpp"
#include "core/analysis/verdict.hpp"
#include "core/model/units.hpp"

namespace breakeven {
namespace {

double copiesOf(const Phases& phases) {
  return phases.overlapped ? std::max(phases[Phase::Upload], phases[Phase::Download])
                           : phases[Phase::Upload] + phases[Phase::Download];
}

class Diagnosis {
 public:
  Diagnosis(const WorkloadInfo& workload, const Run& run, const Point& point)
      : workload_{workload}, run_{run}, point_{point} {
    if (workload.imported()) return;
    Settings settings = point.settings;
    settings.merge(workload.defaults());
    // A saved run names a file that may be gone, and no kernel's shape depends on one.
    demand_ = workload.demand(workload.withoutFiles(settings), point.path.variant);
    multiprocessors_ = run.machine(point.machine).gpu.value_or(GpuInfo{}).multiprocessors;
  }

  [[nodiscard]] Explanation cause() const {
    const Phases& phases = point_.phases;
    const double copies = copiesOf(phases);
    const double allocation = phases[Phase::Allocate] + phases[Phase::Free];
    const double compute = phases[Phase::Compute];
    const double largest = std::max({copies, allocation, compute, phases[Phase::Launch]});
    // Phases come from calls of their own, which may have been slower.
    const double whole =
        std::max(point_.timing.median, phases.overlapped ? largest : copies + allocation + compute);
    const std::string share = fmt::format("{:.0f}% of the GPU's time", 100 * largest / whole);
    if (point_.overflow > 0 && largest != allocation && (largest == copies) == phases.overlapped) {
      return {
          Bound::Spill,
          fmt::format("{:.0f}% of the data does not fit in VRAM, and crosses the bus on every call.",
                      std::ceil(100 * point_.overflow / std::max(point_.work.footprint, point_.overflow)))};
    }
    if (demand_.launches == 0)
      return {Bound::Transfer,
              fmt::format("The copy moves {}, its latency included.", rate(point_.timing.median))};
    if (largest == copies) return {Bound::Transfer, fmt::format("Copies take {}.", share)};
    if (largest == allocation)
      return {Bound::Allocation, fmt::format("Allocating and freeing take {}.", share)};
    if (largest != compute)
      return {Bound::Launch,
              fmt::format("Launching and waiting take {}: there is too little work to hide them.", share)};
    if (workload_.imported()) return {Bound::Compute, fmt::format("The kernel takes {}.", share)};
    // A multiprocessor needs some hundreds of threads to hide its latencies.
    const double busy =
        std::min(demand_.blocks > 0 ? demand_.blocks : multiprocessors_, std::ceil(demand_.threads / 256));
    if (busy < multiprocessors_ || (demand_.blocks > 0 && demand_.threads < multiprocessors_ * 512)) {
      return {Bound::Threads, fmt::format("The kernel takes {}, and has only {} threads for {:.0f} "
                                          "multiprocessors: most of the chip is idle.",
                                          share, formatCount(demand_.threads), multiprocessors_)};
    }
    // With measured roofs, the nearer one bounds it.
    RateUnit unit{point_.work};
    const RateUnit memory{Work{}};
    const auto shareOfPeak = [&](const RateUnit& of) {
      const double peak = peakOf(run_, point_, of);
      return peak > 0 ? of.amountOf(point_.work) / compute / peak : 0;
    };
    if (shareOfPeak(unit) > 0 && shareOfPeak(memory) > shareOfPeak(unit)) unit = memory;
    const double reached = shareOfPeak(unit);
    const std::string ofPeak = reached > 1.1 && unit.bytes ? ", from a cache"
                               : reached > 0.97            ? ", which is the peak"
                               : reached > 0 ? fmt::format(", {:.0f}% of the peak", 100 * reached)
                                             : "";
    return {unit.bytes ? Bound::Memory : Bound::Compute,
            fmt::format("The kernel takes {}, {} at {}{}.", share, unit.bytes ? "moving memory" : "computing",
                        formatRate(unit.amountOf(point_.work) / compute, unit.name), ofPeak)};
  }

  void advise(Explanation& explanation) const {
    const auto offer = [&](std::string advice, Remedy remedy) {
      explanation.advice = std::move(advice);
      const bool changes = remedy.path || remedy.baseline || remedy.size || !remedy.settings.empty();
      if (changes && !workload_.imported()) explanation.remedy = std::move(remedy);
    };
    const Bound bound = explanation.bound;
    const Path& path = point_.path;
    const auto variant = std::ranges::find(workload_.variants, path.variant, &Variant::id);
    const std::optional<std::string> cure =
        variant == workload_.variants.end() ? std::nullopt : variant->cure;
    const bool ownCopies = bound == Bound::Transfer && demand_.roundTrips > 0;
    if (bound == Bound::Spill) {
      adviseOnSpill(offer);
    } else if (bound == Bound::Allocation) {
      offer("Allocate once, and reuse the buffers.", {.path = Path{Route::GpuCopies, path.variant}});
    } else if (demand_.launches == 0) {
      if (path.route != Route::GpuPinned) offer("Copy from pinned memory.", {.path = Path{Route::GpuPinned}});
    } else if (bound == Bound::Transfer && !ownCopies) {
      offer("Keep the data on the GPU, and run more work per copy.",
            {.path = Path{Route::GpuResident, path.variant}});
    } else if (cure && (bound != Bound::Launch || demand_.launches > 1)) {
      const Path better{path.route, *cure};
      offer(fmt::format("Change the kernel to {}.",
                        cure->empty() ? "the best one" : "“" + workload_.label(better) + "”"),
            {.path = better});
    } else if (const Parameter* hindrance = bound == Bound::Launch ? nullptr : changedGpuParameter()) {
      offer(fmt::format("Set “{}” back to {}.", hindrance->label, hindrance->text(hindrance->initial)),
            {.settings = launchDefaults()});
    } else if (bound == Bound::Launch || bound == Bound::Threads) {
      explanation.advice = "Give each launch more work: batch or fuse.";
      if (const auto size = busySize()) offer(explanation.advice, {.size = size});
    } else if (const auto weak = weakBaseline()) {
      offer(fmt::format("“{}” is a weak baseline. Compare with every core, vectorised.",
                        workload_.label(*weak)),
            {.baseline = Path{Route::CpuParallel}});
    }
  }

  [[nodiscard]] std::string rate(double seconds) const {
    const RateUnit unit{point_.work};
    return formatRate(unit.amountOf(point_.work) / seconds, unit.name);
  }

 private:
  void adviseOnSpill(const auto& offer) const {
    const Settings& settings = point_.settings;
    if (amountOf(settings, "vram-taken") > 0) {
      offer("Free the arrays that are no longer needed.", {.settings = {{"vram-taken", std::int64_t{0}}}});
    } else if (!RateUnit{point_.work}.bytes && demand_.splits && chosen(settings, "over-budget", "spill")) {
      offer("Stream tiles through the VRAM, so that the arithmetic hides the copies.",
            {.settings = {{"over-budget", "stream"}}});
    } else if (RateUnit{point_.work}.bytes || !point_.phases.overlapped) {
      Remedy smaller;
      for (const auto& each : curveOf(run_, point_.path)) {
        if (each.point->overflow == 0) smaller.size = std::llround(each.size);
      }
      offer("Work on no more than fits, or use the CPU.", smaller);
    }
  }

  static bool shapesLaunch(const Parameter& parameter) {
    return parameter.scope == Parameter::Scope::Gpu && parameter.kind == Parameter::Kind::Count;
  }

  [[nodiscard]] const Parameter* changedGpuParameter() const {
    for (const auto& parameter : workload_.parameters) {
      const auto set = point_.settings.find(parameter.id);
      if (shapesLaunch(parameter) && parameter.id != run_.request.swept && set != point_.settings.end() &&
          set->second != parameter.initial)
        return &parameter;
    }
    return nullptr;
  }

  [[nodiscard]] Settings launchDefaults() const {
    Settings settings = workload_.defaults();
    std::erase_if(settings,
                  [&](const auto& entry) { return !shapesLaunch(workload_.parameter(entry.first)); });
    return settings;
  }

  /// The next known size at which the kernel takes most of the time and fills the chip.
  [[nodiscard]] std::optional<std::int64_t> busySize() const {
    for (const auto& [size, timing, point] : curveOf(run_, point_.path)) {
      const Bound bound = point->work.amount() > point_.work.amount()
                              ? Diagnosis{workload_, run_, *point}.cause().bound
                              : Bound::Launch;
      if (bound != Bound::Launch && bound != Bound::Threads) return std::llround(size);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Path> weakBaseline() const {
    const auto comparison = mainComparison(workload_, run_.request);
    if (!comparison || workload_.imported()) return std::nullopt;
    const auto duel = duelAt(baselineCurves(run_, *comparison), curveOf(run_, point_.path),
                             static_cast<double>(run_.sizeOf(point_)));
    const bool chosen = comparison->baseline || !run_.request.has({Route::CpuParallel});
    return duel && chosen && duel->winner() > 0 && duel->baseline.route == Route::CpuSingle
               ? std::optional{duel->baseline}
               : std::nullopt;
  }

  const WorkloadInfo& workload_;
  const Run& run_;
  const Point& point_;
  Demand demand_;
  double multiprocessors_ = 0;
};

}  // namespace

Explanation explain(const WorkloadInfo& workload, const Run& run, const Point& point) {
  const Route route = point.path.route;
  if (workload.imported() && (!onGpu(route) || point.phases == Phases{})) return {};
  if (route == Route::GpuUnsynced) {
    return {Bound::Launch, "The clock stopped before the GPU had done the work.",
            "Wait for the GPU before reading the clock.",
            workload.imported()
                ? std::nullopt
                : std::optional{Remedy{.path = Path{Route::GpuResident, point.path.variant}}}};
  }
  const Diagnosis diagnosis{workload, run, point};
  if (!onGpu(route)) return {.why = fmt::format("The CPU works at {}.", diagnosis.rate(point.timing.median))};
  Explanation explanation = diagnosis.cause();
  diagnosis.advise(explanation);
  return explanation;
}

void apply(const WorkloadInfo& workload, const Remedy& remedy, const Path& path, Request& request) {
  for (const auto& [name, value] : remedy.settings) request.settings[name] = value;
  if (!remedy.path && !remedy.baseline) return;
  Comparison comparison{mainComparison(workload, request).value_or(Comparison{}).baseline,
                        remedy.path.value_or(path)};
  if (remedy.baseline) comparison.baseline = remedy.baseline;
  // With no CPU to beat, the new path meets the old one.
  if (comparison.baseline == comparison.challenger ||
      (!comparison.baseline && std::ranges::all_of(request.paths, onGpu, &Path::route)))
    comparison.baseline = path;
  if (path != comparison.baseline && path != comparison.challenger) std::erase(request.paths, path);
  request.include(comparison.challenger);
  if (comparison.baseline) request.include(*comparison.baseline);
  request.compare = comparison.baseline && comparison.baseline->route == Route::GpuUnsynced
                        ? std::nullopt
                        : std::optional{comparison};
}

std::optional<Path> mainPath(const WorkloadInfo& workload, const Request& request) {
  if (const auto comparison = mainComparison(workload, request)) return comparison->challenger;
  return request.paths.empty() ? std::nullopt : std::optional{request.paths.back()};
}

std::int64_t middleSize(const Sizes& sizes) {
  if (!sizes.listed.empty()) return sizes.listed[sizes.listed.size() / 2];
  const double middle = std::log2(static_cast<double>(sizes.first) * static_cast<double>(sizes.last)) / 2;
  return std::clamp<std::int64_t>(std::llround(std::exp2(std::round(middle))), sizes.first, sizes.last);
}

}  // namespace breakeven
