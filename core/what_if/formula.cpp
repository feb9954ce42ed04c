#include "core/what_if/formula.hpp"

#include <numeric>

namespace breakeven::whatif {
namespace {

/// The share of their peak that units reach when the kernel waits for nothing else.
constexpr double kBusyUnits = 0.9;

/// Beyond its ends, a measured curve is flat below and proportional above.
double along(const Curve& curve, double bytes) {
  const double within = std::clamp(bytes, curve.front().size, curve.back().size);
  return medianAt(curve, within).value_or(0) * std::max(1.0, bytes / within);
}

double cubed(double value) { return value * value * value; }

double busOf(const Gpu& gpu) { return busRate(gpu.preset) * gpu.host.busShare; }

/// `pageable` is null for pinned memory.
double copySeconds(const Gpu& gpu, double copies, double bytes, const Curve* pageable) {
  const double overBus = bytes / busOf(gpu);
  if (pageable == nullptr || copies == 0) return (copies * gpu.host.pinnedLatency) + overBus;
  return std::max(overBus, copies * along(*pageable, bytes / copies));
}

/// `used` is the number of multiprocessors at work.
double arithmeticRate(const Gpu& gpu, const Call& call, double used) {
  const GpuPreset& preset = gpu.preset;
  const Demand& demand = call.demand;
  const double all = preset.multiprocessors;
  const double fill = used / all * demand.threads / (demand.threads + (used * gpu.shares.threadsToFill));
  const double share = gpu.shares.arithmetic * fill;
  if (!call.work.f64) return preset.f32 * share;
  const double peak = demand.matrixUnits ? preset.f64Matrix : preset.f64;
  const double calibratedPeak = demand.matrixUnits ? preset.f32 : preset.f32 / 2;
  if (peak > 0.9 * calibratedPeak) return peak * share;
  // With few f64 units, what slows the kernel on the calibration's card hides behind the wait for them.
  const double busy = std::clamp(demand.threads / demand.blockThreads, 1.0, std::max(1.0, used)) / all;
  return std::min(calibratedPeak * share, peak * std::max(share, kBusyUnits * busy));
}

/// Repeated calls find all their data in the last cache while it fills up to half of that, and none once it
/// is a quarter larger than the cache.
double cachedShare(const GpuPreset& preset, const Work& work) {
  constexpr double kAllFit = 0.5;
  constexpr double kNoneFits = 1.25;
  if (preset.cacheBytes == 0) return 0;
  return std::clamp((kNoneFits - (work.footprint / preset.cacheBytes)) / (kNoneFits - kAllFit), 0.0, 1.0);
}

/// The slower of the memory and the multiprocessors sets the pace. Where they are close, each also waits for
/// the other, which the cubes stand for.
double secondsForByte(const Gpu& gpu) {
  const double ofMemory = 1 / (gpu.preset.memory * gpu.shares.memory);
  const double ofMultiprocessors = 1 / (gpu.shares.appetite * gpu.preset.multiprocessors);
  return std::cbrt(cubed(ofMemory) + cubed(ofMultiprocessors));
}

/// With all multiprocessors at work.
double trafficSeconds(const Gpu& gpu, const Work& work, const Demand& demand) {
  const double bytes = work.traffic + demand.extraTraffic;
  const double fromMemory = secondsForByte(gpu);
  const double fromCache = std::min(fromMemory, 1 / (gpu.shares.cacheRate * gpu.preset.multiprocessors));
  return std::lerp(bytes * fromMemory, (bytes - demand.sparedByCache) * fromCache,
                   cachedShare(gpu.preset, work));
}

double kernelSeconds(const Gpu& gpu, const Call& call) {
  const auto& [work, demand, overflow, streamed] = call;
  if (demand.launches == 0) return 0;
  const GpuPreset& preset = gpu.preset;
  const double all = preset.multiprocessors;
  const double used = demand.blocks > 0 ? std::min(demand.blocks, all) : all;
  const double arithmetic = work.operations * work.weight / arithmeticRate(gpu, call, used);
  const double memory = trafficSeconds(gpu, work, demand) * all / used;
  const double blocks = std::ceil(demand.threads / demand.blockThreads);
  const double shareOfBusiest = std::ceil(blocks / used) / blocks;
  const double lookups =
      demand.scatteredSectors * shareOfBusiest / (gpu.shares.sectorRate * demand.sectorsAtOnce);
  const double starting = demand.launches * demand.startedBlocks * gpu.shares.blockSeconds;
  const double waiting = demand.launches * demand.turnsOfThread * gpu.shares.latency;
  const double resident = gpu.infinite ? 0 : std::max({arithmetic, memory, lookups, starting, waiting});
  if (overflow == 0 || streamed) return resident;
  // The spilled share crosses the bus on every pass, both ways at once.
  const double share = overflow / work.footprint;
  const double passes = work.traffic / (demand.uploadBytes + demand.downloadBytes);
  const double spilled = passes * std::max(demand.uploadBytes, demand.downloadBytes) / busOf(gpu);
  return std::lerp(resident, std::max(resident, spilled), share);
}

/// Launches that the host queues while the GPU is busy cost only the gap between two kernels.
double launchSeconds(const Gpu& gpu, const Demand& demand, double kernel) {
  const HostCosts& host = gpu.host;
  if (demand.launches == 0) return host.wait;
  const double further = std::max(0.0, demand.launches - demand.waits);
  const double behind = demand.graph ? 0 : (further * host.queued) - kernel;
  return (demand.waits * ((demand.graph ? host.graph : host.launch) + gpu.shares.overhead)) +
         std::max(further * (host.graphNode + gpu.shares.overhead), behind);
}

/// The slower of the kernel and the copies sets the pace. One tile's worth of the other cannot hide behind
/// it.
double overlappedSeconds(const Gpu& gpu, const Demand& demand, const Phases& lanes) {
  const double bytes = std::max(demand.uploadBytes, demand.downloadBytes);
  // The host stages both directions. In the calibration, the upload is two thirds of all bytes.
  const double staged = std::max(bytes, (demand.uploadBytes + demand.downloadBytes) * 2 / 3);
  double staging = along(gpu.host.staging, demand.splits ? staged : bytes);
  // In a single tile, the download cannot start before the upload has ended.
  if (!demand.splits)
    staging += along(gpu.host.staging, std::min(demand.uploadBytes, demand.downloadBytes)) -
               along(gpu.host.staging, 0);
  const double copies = std::max({staging, lanes[Phase::Upload], lanes[Phase::Download]});
  const double tiles = demand.splits ? std::clamp(bytes / 4e6, 1.0, demand.rereads ? 3.0 : 12.0) : 1;
  return std::max(copies, lanes[Phase::Compute]) + (std::min(copies, lanes[Phase::Compute]) / tiles);
}

}  // namespace

double copyRateOf(const HostCosts& host) {
  return host.copies.upload.back().size / host.copies.upload.back().timing.median;
}

void setCopyRate(HostCosts& host, double rate) {
  for (Curve* curve : {&host.copies.upload, &host.copies.download, &host.productCopies.upload,
                       &host.productCopies.download}) {
    const double latency = curve->front().timing.median;
    for (CurvePoint& each : *curve) each.timing.median = latency + (each.size / rate);
  }
}

void predict(const Gpu& gpu, const Call& call, Point& point) {
  const Route route = point.path.route;
  const Demand& demand = call.demand;
  const bool overlapped = route == Route::GpuPipelined || call.streamed;
  const PageableCopies& paces = demand.product ? gpu.host.productCopies : gpu.host.copies;
  Phases phases;
  phases[Phase::Compute] = kernelSeconds(gpu, call);
  phases[Phase::Launch] = launchSeconds(gpu, demand, phases[Phase::Compute]);
  for (const auto& [phase, copies, bytes, pageable] :
       {std::tuple{Phase::Upload, demand.uploads, demand.uploadBytes, &paces.upload},
        {Phase::Download, demand.downloads, demand.downloadBytes, &paces.download}}) {
    phases[phase] = copySeconds(gpu, demand.roundTrips, demand.roundTrips * demand.roundTripBytes, pageable);
    if (route != Route::GpuResident || overlapped)
      phases[phase] +=
          copySeconds(gpu, copies, bytes, overlapped || route == Route::GpuPinned ? nullptr : pageable);
  }
  if (route == Route::GpuAllocating) {
    // The larger the data, the less likely it is to fit into a block that the driver has mapped already.
    const double largeness = std::pow(std::min(1.0, call.work.footprint / kLargeData), 2);
    const double seconds =
        std::lerp(demand.buffers * gpu.host.allocation, gpu.host.largeAllocation, largeness);
    phases[Phase::Allocate] = phases[Phase::Free] = seconds / 2;
  }
  if (route == Route::GpuUnsynced) {
    phases = {};
    phases[Phase::Launch] = demand.graph ? gpu.host.graphQueued : gpu.host.queued * demand.launches;
  }
  double total = std::reduce(phases.seconds.begin(), phases.seconds.end());
  if (overlapped) {
    const double piped =
        overlappedSeconds(gpu, demand, phases) + std::max(0.0, phases[Phase::Launch] - gpu.host.launch);
    total = std::max(piped, phases[Phase::Launch] + phases[Phase::Compute]);
    phases[Phase::Launch] = 0;
    phases.overlapped = true;
  }
  point.timing = {total, total, total, 0};
  point.phases = phases;
}

}  // namespace breakeven::whatif
