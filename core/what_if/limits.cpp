#include "core/what_if/limits.hpp"

#include "core/model/units.hpp"

namespace breakeven::whatif {
namespace {

/// On the cards that it was checked on, most times lie within this factor of the model's.
constexpr double kUsualError = 1.25;
/// Published matrix products on consumer cards take up to this many times the model's time.
constexpr double kConsumerError = 1.7;
/// A smaller budget forces tiles so small that their launches set the pace.
constexpr double kSmallestStreamingBudget = 64 * kMiB;
/// Fewer threads cannot stage data as fast as the calibrated host did.
constexpr double kFewestStagingThreads = 8;

void declineIf(bool beyond, std::string_view what) {
  if (beyond) throw Unavailable{fmt::format("the model has no {}", what)};
}

void placeOverflow(const Settings& settings, Route route, double limit, Call& call) {
  call.overflow = std::max(0.0, call.work.footprint - limit);
  if (call.overflow == 0) return;
  if (!settings.contains("over-budget") || chosen(settings, "over-budget", "fail")) {
    throw OutOfMemory{
        fmt::format("it needs {} of VRAM, and has {}", formatBytes(call.work.footprint), formatBytes(limit))};
  }
  declineIf(!call.demand.splits, "spill for work that cannot be split");
  call.streamed = route == Route::GpuPipelined || chosen(settings, "over-budget", "stream");
  if (call.streamed) requireStreaming(route);
  declineIf(!call.streamed && call.demand.rereads, "spill for work that reads its data many times");
  declineIf(call.streamed && limit < kSmallestStreamingBudget, "tiles small enough for this budget");
}

}  // namespace

void admit(const Settings& settings, Route route, double vramLimit, Call& call) {
  const Demand& demand = call.demand;
  declineIf(!demand.beyondModel.empty(), demand.beyondModel);
  placeOverflow(settings, route, vramLimit, call);
  declineIf(demand.uneven && (call.streamed || route == Route::GpuPipelined), "tiles of uneven work");
  if (route == Route::GpuPipelined) {
    const bool few = demand.stagingThreads > 0 && demand.stagingThreads < kFewestStagingThreads;
    declineIf(few, "staging by few threads");
    declineIf(!demand.usualStaging, "pace for staging this much of this work");
    declineIf(demand.roundTrips > 0, "pipeline for a kernel that makes its own copies");
  }
  if (route == Route::GpuUnsynced) {
    const bool plain = demand.launches == 1 && !demand.library && !demand.uneven;
    declineIf(!plain, "time for queuing this work without a wait");
  }
}

Timing withDoubt(double seconds, bool validated) {
  return {.median = seconds,
          .low = seconds / kUsualError,
          .high = seconds * (validated ? kUsualError : kConsumerError)};
}

}  // namespace breakeven::whatif
