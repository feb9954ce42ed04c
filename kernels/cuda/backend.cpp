#include "core/measure/sampler.hpp"
#include "kernels/contract/gpu_backend.hpp"
#include "kernels/cuda/trials.hpp"

namespace breakeven::cuda {
namespace {

/// How a job's data will be held.
struct Arrangement {
  GpuNeeds needs;
  bool budgeted = false;
  /// Set if the data does not fit and moves through the limit instead.
  std::optional<Tiling> streaming;
};

Arrangement arrange(const Job& job, Route route, double usableVram) {
  const auto budget = amountOf(job.settings, "vram-budget");
  const auto taken = amountOf(job.settings, "vram-taken");
  const double limit = std::clamp((budget > 0 ? budget : usableVram) - taken, 0.0, usableVram);
  const double footprint = job.plan.work().footprint;
  Arrangement arrangement{{route == Route::GpuPinned ? footprint : 0, limit}, budget > 0 || taken > 0};
  if (footprint <= limit) return arrangement;

  const bool streams = chosen(job.settings, "over-budget", "stream");
  const auto shortage = [&] {
    return OutOfMemory{fmt::format("it needs {} of VRAM, and {} {}", formatBytes(footprint),
                                   formatBytes(limit),
                                   arrangement.budgeted ? "is within the budget" : "is free")};
  };
  if (chosen(job.settings, "over-budget", "fail") || (!streams && !arrangement.budgeted)) throw shortage();
  if (streams || route == Route::GpuPipelined) arrangement.streaming = tilingOf(job.plan, limit);
  if (!arrangement.streaming) {
    const auto overflow = static_cast<double>(residencyOf(job.plan, limit).overflow);
    if (footprint - overflow > limit) throw shortage();
    arrangement.needs.pinnedBytes = std::max(arrangement.needs.pinnedBytes, overflow);
  } else {
    requireStreaming(route);
  }
  return arrangement;
}

/// Which way is fastest for small work depends on the machine, so each gets a short try.
std::unique_ptr<Trial> fastestRoundTrip(const Assignment& assignment) {
  const Work work = assignment.job.plan.work();
  const bool small = work.footprint <= 16 * kMiB && work.amount() < 5e9 && work.traffic < 2e8 &&
                     work.footprint * 3 <= assignment.vramLimit;
  const auto tiling = tilingOf(assignment.job.plan, assignment.vramLimit);
  std::vector<std::unique_ptr<Trial>> candidates;
  if (tiling && (!small || work.footprint >= 256 * kKiB))
    candidates.push_back(makePipelineTrial(assignment, *tiling));
  if (small || !tiling) candidates.push_back(makeTextbookTrial(assignment, Route::GpuCopies));
  // Every access to mapped memory crosses the bus, so it suits work that touches its data about once.
  if (small && work.traffic <= 2 * work.footprint && work.operations * work.weight < 3e8) {
    candidates.push_back(makeMappedTrial(assignment, 0));
    // Every row reads the buffers that are not split by rows, so those may be worth a copy.
    Index shared = 0;
    for (const auto& buffer : assignment.job.plan.buffers) shared += buffer.byRows() ? 0 : buffer.bytes();
    if (shared > 0 && assignment.job.plan.rows > 1) candidates.push_back(makeMappedTrial(assignment, shared));
  }
  return fastestOf(std::move(candidates));
}

class Backend final : public GpuBackend {
 public:
  explicit Backend(int index) : device_{index} {}

  [[nodiscard]] GpuInfo info() const override { return device_.info(); }
  [[nodiscard]] std::vector<OneOff> oneOffs() const override { return device_.oneOffs(); }

  GpuNeeds admit(const Job& job, Route route) override {
    return arrange(job, route, device_.usableVram()).needs;
  }

  std::unique_ptr<Trial> prepare(const void* kernel, const Job& job, Route route, const Piece& host,
                                 const Steering& steering) override {
    const auto [needs, budgeted, streaming] = arrange(job, route, device_.usableVram());
    const Assignment assignment{
        device_, *static_cast<const Factory*>(kernel), job, host, steering, needs.vramLimit, budgeted};
    if (streaming) return makePipelineTrial(assignment, *streaming);
    if (route == Route::GpuPipelined) return fastestRoundTrip(assignment);
    // This route pins its own spill in every call, so the pool's would be pinned on top of it.
    if (route == Route::GpuAllocating && needs.pinnedBytes > 0) release();
    return makeTextbookTrial(assignment, route);
  }

  Timeline trace(Trial& trial, const Steering& steering) override {
    return Tracer{device_.stream()}.trace(trial, steering);
  }
  void adopt(const CompiledKernel& kernel) override { device_.adopt(kernel); }
  [[nodiscard]] std::vector<std::string> cards() const override { return device_.cards(); }

  [[nodiscard]] std::optional<std::string> lost() const override {
    // An error that outlasts being read is one that only a new process gets rid of.
    static_cast<void>(cudaDeviceSynchronize());
    static_cast<void>(cudaGetLastError());
    const cudaError_t error = cudaDeviceSynchronize();
    return error == cudaSuccess ? std::nullopt : std::optional<std::string>{cudaGetErrorString(error)};
  }

  void evictCache() override { device_.evictCache(); }
  [[nodiscard]] Index pinnedBytes() const override { return device_.pinned().bytes(); }
  void release() override { device_.pinned() = {}; }

 private:
  Device device_;
};

std::unique_ptr<GpuBackend> open(int device) { return std::make_unique<Backend>(device); }

}  // namespace
}  // namespace breakeven::cuda

BREAKEVEN_EXPORT(breakeven::GpuOpener, breakeven_open_gpu, breakeven::cuda::open);
