#include "core/what_if/calibration.hpp"

#include <cmath>

#include "core/analysis/statistics.hpp"
#include "core/base/units.hpp"
#include "core/model/answers.hpp"

namespace breakeven::whatif {
namespace {

/// The longest curve of a path at the workload's default settings.
Curve recordedCurve(const Recordings& recordings, const std::string& recording, Yardstick yardstick,
                    const Path& path) {
  const WorkloadInfo& workload = yardstickFor(recordings.catalogue(), yardstick);
  Curve longest;
  for (const auto& run : recordings.runs(recording, workload.id)) {
    if (run.request.swept != "size" || run.request.settings != workload.defaults()) continue;
    if (Curve curve = curveOf(run, path); curve.size() > longest.size()) longest = std::move(curve);
  }
  if (longest.empty()) throw Unavailable{"the model has no recording to be calibrated on"};
  return longest;
}

/// The path of the launches' yardstick that queues them all and waits once, with a graph or without.
Path waitingOnce(Catalogue catalogue, bool inGraph) {
  const WorkloadInfo& workload = yardstickFor(catalogue, Yardstick::Launches);
  for (const Variant& variant : workload.variants) {
    const Demand demand = workload.demand(workload.defaults(), variant.id);
    if (demand.waits == 1 && demand.graph == inGraph) return {Route::GpuResident, variant.id};
  }
  throw Unavailable{"the model has no recording to be calibrated on"};
}

double lastPerSize(const Curve& curve) { return curve.back().timing.median / curve.back().size; }

double middle(double a, double b, double c) { return std::clamp(c, std::min(a, b), std::max(a, b)); }

/// Replaces each value by the median of it and its neighbours: a lone outlier goes, a trend stays.
std::vector<double> withoutSpikes(const std::vector<double>& values) {
  const std::size_t count = values.size();
  if (count < 3) return values;
  std::vector<double> smooth = values;
  for (std::size_t i = 1; i + 1 < count; ++i) smooth[i] = middle(values[i - 1], values[i], values[i + 1]);
  if (count < 4) return smooth;
  // Tukey's rule for the ends: an end stays if the trend of its neighbours leads there.
  smooth.front() = middle(values.front(), smooth[1], (3 * smooth[1]) - (2 * smooth[2]));
  smooth.back() = middle(values.back(), smooth[count - 2], (3 * smooth[count - 2]) - (2 * smooth[count - 3]));
  return smooth;
}

/// What a path takes beyond another, by bytes, with lone outliers removed. `share` picks a part of each
/// point's extra.
Curve extraOf(const Curve& path, const Curve& without, double bytesPerElement,
              const std::function<double(const Phases&)>& share) {
  std::vector<double> seconds;
  for (const auto& each : path)
    seconds.push_back((each.timing.median - medianAt(without, each.size).value_or(0)) *
                      share(each.point->phases));
  seconds = withoutSpikes(seconds);
  Curve extra;
  for (std::size_t i = 0; i < path.size(); ++i)
    extra.push_back({path[i].size * bytesPerElement, {std::max(seconds[i], 1e-9)}});
  return extra;
}

/// The workload must upload two buffers of 4-byte elements and download one. `power` takes its size to their
/// elements.
PageableCopies copiesOf(const Recordings& recordings, const std::string& recording, Yardstick workload,
                        int power) {
  const auto of = [&](const std::function<double(const Phases&)>& share) {
    Curve copies = extraOf(recordedCurve(recordings, recording, workload, {Route::GpuCopies}),
                           recordedCurve(recordings, recording, workload, {Route::GpuResident}), 1, share);
    for (auto& each : copies) each.size = 4 * std::pow(each.size, power);
    return copies;
  };
  const auto downloading = [](const Phases& phases) {
    return phases[Phase::Download] / std::max(phases[Phase::Upload] + phases[Phase::Download], 1e-9);
  };
  return {.upload = of([&](const Phases& phases) { return (1 - downloading(phases)) / 2; }),
          .download = of(downloading)};
}

/// The model has one rate for the bus, so this is the median of the large copies in both directions.
double pinnedRate(const Recordings& recordings, const std::string& recording) {
  std::vector<double> rates;
  for (const auto& run :
       recordings.runs(recording, yardstickFor(recordings.catalogue(), Yardstick::Bus).id)) {
    for (const auto& each : curveOf(run, {Route::GpuPinned})) {
      if (each.size >= 16 * kMiB) rates.push_back(each.size / each.timing.median);
    }
  }
  if (rates.empty()) throw Unavailable{"the model has no recording to be calibrated on"};
  return median(rates);
}

double medianWithin(const Curve& curve, double least, double most) {
  std::vector<double> seconds;
  for (const auto& each : curve) {
    if (each.size >= least && each.size <= most) seconds.push_back(each.timing.median);
  }
  if (seconds.empty()) throw Unavailable{"the model has no recording to be calibrated on"};
  return median(seconds);
}

double smallSizes(const Curve& curve) { return medianWithin(curve, 0, 16 * kKiB); }

/// What a pinned copy takes beyond its bytes' time on the bus. The driver has a short cut for the smallest
/// ones.
double latencyOf(Curve copies, double rate) {
  for (auto& each : copies) each.timing.median -= each.size / rate;
  return medianWithin(copies, 8 * kKiB, kMiB);
}

/// A way in which a fit tries to move the fields of KernelShares: up, down or not at all.
struct Move {
  int memory = 0;
  int appetite = 0;
  int arithmetic = 0;
  int threads = 0;
  int overhead = 0;
  int cache = 0;
  int sectors = 0;
  int blocks = 0;
  int latency = 0;
};

/// The arithmetic share and the threads trade off against each other, so they also move together.
constexpr auto kMoves = std::to_array<Move>({{.arithmetic = 1},
                                             {.threads = 1},
                                             {.arithmetic = 1, .threads = 1},
                                             {.memory = 1},
                                             {.appetite = 1},
                                             {.overhead = 1},
                                             {.cache = 1},
                                             {.sectors = 1},
                                             {.blocks = 1},
                                             {.latency = 1}});

KernelShares moved(KernelShares shares, const Move& move, double factor, double launchSeconds) {
  shares.memory = std::min(1.0, shares.memory * std::pow(factor, move.memory));
  shares.appetite *= std::pow(factor, move.appetite);
  shares.arithmetic = std::min(1.0, shares.arithmetic * std::pow(factor, move.arithmetic));
  shares.threadsToFill *= std::pow(factor, move.threads);
  shares.overhead = std::max(0.0, shares.overhead + (move.overhead * std::log(factor) * launchSeconds));
  shares.cacheRate *= std::pow(factor, move.cache);
  shares.sectorRate *= std::pow(factor, move.sectors);
  shares.blockSeconds *= std::pow(factor, move.blocks);
  shares.latency *= std::pow(factor, move.latency);
  return shares;
}

/// Whether a recorded call shows the kernel itself, as it runs when the settings leave it alone.
bool showsKernel(const Demand& demand) {
  const bool spoiltBySettings = demand.mistake && !demand.mistake->undone.empty();
  return demand.beyondModel.empty() && !demand.sameAs && !spoiltBySettings;
}

}  // namespace

const GpuPreset* presetOfRecording(const std::string& recording) { return findPreset(recording + "-model"); }

Call callOf(const WorkloadInfo& workload, const Settings& settings, const std::string& variant) {
  return {workload.work(settings), workload.demand(settings, variant)};
}

HostCosts calibrateHost(const Recordings& recordings, const std::string& recording) {
  const auto launches = [&](bool inGraph) {
    return recordedCurve(recordings, recording, Yardstick::Launches,
                         waitingOnce(recordings.catalogue(), inGraph));
  };
  const auto adds = [&](Route route) {
    return recordedCurve(recordings, recording, Yardstick::Memory, {route});
  };
  const Curve resident = adds(Route::GpuResident);
  const Curve graph = launches(true);
  const Curve copy = recordedCurve(recordings, recording, Yardstick::Bus, {Route::GpuPinned});
  // The memory's yardstick has two buffers, which it uploads, and downloads one of them.
  const auto oneOf = [](double parts) { return [parts](const Phases& /*phases*/) { return 1 / parts; }; };
  const Curve allocations = extraOf(adds(Route::GpuAllocating), adds(Route::GpuCopies), 4, oneOf(2));
  const double bus = pinnedRate(recordings, recording);
  const Curve pinned = extraOf(adds(Route::GpuPinned), resident, 4, oneOf(3));
  return {.launch = smallSizes(resident),
          .queued = lastPerSize(launches(false)),
          .graph = graph.front().timing.median,
          .graphNode = lastPerSize(graph),
          .wait = std::max(0.0, smallSizes(copy) - smallSizes(pinned)),
          .graphQueued = recordedCurve(recordings, recording, Yardstick::Launches, {Route::GpuUnsynced})
                             .front()
                             .timing.median,
          .allocation = smallSizes(allocations),
          .largeAllocation = 2 * medianWithin(allocations, kLargeData / 2, 16 * kLargeData),
          .pinnedLatency = latencyOf(pinned, bus),
          .busShare = bus / busRate(*presetOfRecording(recording)),
          .copies = copiesOf(recordings, recording, Yardstick::Memory, 1),
          .productCopies = copiesOf(recordings, recording, Yardstick::Product, 2),
          .staging = extraOf(adds(Route::GpuPipelined), {}, 8, oneOf(1))};
}

KernelShares calibrateKernel(const Recordings& recordings, const WorkloadInfo& workload,
                             const std::string& variant, bool f64, Gpu gpu) {
  const Path path{Route::GpuResident, variant};
  std::vector<std::pair<Call, double>> known;
  for (const auto& run : recordings.runs(kCalibration, workload.id)) {
    for (const auto& each : curveOf(run, path)) {
      const Point* point = each.point;
      Settings settings = point->settings;
      settings.merge(workload.defaults());
      Call call = callOf(workload, settings, variant);
      if (call.work.f64 != f64 || point->overflow > 0 || !showsKernel(call.demand)) continue;
      gpu.shares.calibrated = true;
      if (call.demand.roundTrips == 0) known.emplace_back(std::move(call), point->timing.median);
    }
  }
  const auto error = [&] {
    double sum = 0;
    Point point{.path = path};
    for (const auto& [call, seconds] : known) {
      predict(gpu, call, point);
      // A long call shows the kernel, and a short one mostly the launch.
      sum += std::abs(std::log(point.timing.median / seconds)) *
             (1 + (std::log1p(seconds / gpu.host.launch) / 3));
    }
    return sum;
  };
  // Runs that hardly compute leave the arithmetic open, and noise would move it far.
  const bool keepsArithmetic =
      f64 && std::ranges::none_of(known, [](const auto& each) {
        return each.first.work.operations * each.first.work.weight > each.first.work.traffic;
      });
  // One kernel shows what the memory gives. Where another falls short of that, the cause is its own.
  const bool showsMemory = workload.yardstick == Yardstick::Memory && variant.empty() && !f64;
  const auto isAllowed = [&](const Move& move) {
    if (keepsArithmetic && (move.arithmetic != 0 || move.threads != 0)) return false;
    return showsMemory ? move.appetite == 0 : move.memory == 0;
  };
  double least = error();
  const auto improves = [&](const Move& move, double factor) {
    const KernelShares before = std::exchange(gpu.shares, moved(gpu.shares, move, factor, gpu.host.launch));
    const double now = error();
    const bool better = now < least * 0.999;
    if (better) least = now;
    if (!better) gpu.shares = before;
    return better;
  };
  for (const double step : {4.0, 2.0, 1.4, 1.15, 1.05, 1.02, 1.005}) {
    for (bool improved = true; std::exchange(improved, false);) {
      for (const Move& move : kMoves) {
        if (!isAllowed(move)) continue;
        if (improves(move, step) || improves(move, 1 / step)) improved = true;
      }
    }
  }
  return gpu.shares;
}

}  // namespace breakeven::whatif
