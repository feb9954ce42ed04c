#include "core/analysis/explanation.hpp"

#include <cmath>

#include "core/analysis/rates.hpp"
#include "core/model/units.hpp"

namespace breakeven {
namespace {

std::string rateOf(const Point& point, double seconds) {
  const RateUnit unit{point.work};
  return formatRate(unit.amountOf(point.work) / seconds, unit.name);
}

}  // namespace

Explanation explain(const Point& point) {
  const Phases& phases = point.phases;
  const double total = point.timing.median;
  const auto percent = [&](double seconds) { return std::min(100L, std::lround(100 * seconds / total)); };

  if (!onGpu(point.path.route)) return {fmt::format("The CPU works at {}.", rateOf(point, total)), ""};
  if (point.path.route == Route::GpuUnsynced) {
    return {"The clock stopped before the GPU had done the work.",
            "Wait for the GPU before reading the clock."};
  }

  const double up = phases[Phase::Upload];
  const double down = phases[Phase::Download];
  const double copies = phases.overlapped ? std::max(up, down) : up + down;
  const double allocation = phases[Phase::Allocate] + phases[Phase::Free];
  const double compute = phases[Phase::Compute];
  const double largest = std::max({copies, allocation, compute, phases[Phase::Launch]});

  if (point.overflow > 0 && largest != allocation && (largest == copies) == phases.overlapped) {
    return {
        fmt::format("{:.0f}% of the data does not fit in the VRAM budget, and crosses the bus on every call.",
                    std::ceil(100 * point.overflow / point.work.footprint)),
        "Free arrays early, work on less at a time, or use the CPU."};
  }
  if (point.work.operations == 0 && copies > 0) {
    return {fmt::format("The copy moves {}, its latency included.", rateOf(point, total)),
            point.path.route == Route::GpuPinned ? "Make fewer, larger copies." : "Copy from pinned memory."};
  }
  if (largest == copies) {
    return {fmt::format("Copies take {}% of the GPU's time.", percent(copies)),
            "Keep the data on the GPU, and run more work per copy."};
  }
  if (largest == allocation) {
    return {fmt::format("Allocating and freeing take {}% of the GPU's time.", percent(allocation)),
            "Allocate once, and reuse the buffers."};
  }
  if (largest == compute) {
    return {fmt::format("Computing takes {}% of the GPU's time, at {}.", percent(compute),
                        rateOf(point, compute)),
            ""};
  }
  return {
      fmt::format("Launching and waiting take {}% of the GPU's time: there is too little work to hide them.",
                  percent(largest)),
      point.kernel.find("graph") == std::string::npos
          ? "Give each launch more work: batch, fuse, or replay a graph."
          : "Give each kernel more work: batch or fuse."};
}

}  // namespace breakeven
