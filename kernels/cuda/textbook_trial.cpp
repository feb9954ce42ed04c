#include <utility>

#include "kernels/cuda/placement.hpp"
#include "kernels/cuda/throttling.hpp"
#include "kernels/cuda/trials.hpp"

namespace breakeven::cuda {
namespace {

class TextbookTrial final : public Trial {
 public:
  /// With `mapped`, what exceeds `vramBytes` lives in the staging pool, and any thread may copy it there.
  TextbookTrial(const Assignment& assignment, Route route, double vramBytes, bool mapped)
      : task_{assignment},
        plan_{assignment.job.plan},
        route_{route},
        mapped_{mapped},
        gpu_{assignment.device, assignment.steering, false},
        kernel_{assignment.factory(assignment.job, gpu_)},
        residency_{residencyOf(plan_, vramBytes)},
        home_{assignment.host},
        copier_{mapped ? threadsOf(assignment.job.settings) : 1} {
    if (route == Route::GpuPinned) pinHome();
    if (route != Route::GpuAllocating) allocate();
  }

  TextbookTrial(const TextbookTrial&) = delete;
  TextbookTrial& operator=(const TextbookTrial&) = delete;
  // An interrupted call may have left work queued on memory that is about to be reused.
  ~TextbookTrial() override {
    static_cast<void>(cudaStreamSynchronize(gpu_.stream()));
    task_.device.innerCopies().reset();
    task_.device.launchSeconds().reset();
  }

  void load() override {
    if (route_ == Route::GpuPinned)
      copyBuffers(home_, task_.host, [](const Buffer& buffer) { return buffer.access != Access::Scratch; });
    poisonNextAllocation_ = !placement_;
    if (placement_) placement_->poisonOutputs();
    if (placement_ && isResident()) placement_->upload(everyone(), untimedStaging());
    if (placement_) placement_->moveUntimed(Access::Fetched);
    gpu_.wait();
  }

  void wake() override {
    if (plan_.work().footprint > 128 * kKiB) copier_.gather();
  }

  void call() override {
    if (route_ == Route::GpuAllocating) traced(Activity::Allocate, nullptr, [&] { allocate(); });
    if (!isResident()) placement_->upload(copier_);
    launch(kernel_);
    if (!isResident()) placement_->download(copier_);
    if (route_ != Route::GpuUnsynced) gpu_.wait();
    if (route_ == Route::GpuAllocating) traced(Activity::Free, nullptr, [&] { free(); });
  }

  void collect() override {
    if (placement_) placement_->checkGuards();
    if (isResident()) placement_->download(everyone(), untimedStaging());
    if (placement_) placement_->moveUntimed(Access::Sent);
    gpu_.wait();
    if (route_ == Route::GpuPinned)
      copyBuffers(task_.host, home_, [](const Buffer& buffer) { return buffer.isChecked(); });
  }

  [[nodiscard]] bool needsSettling() const override { return route_ == Route::GpuUnsynced; }
  void settle() override { gpu_.wait(); }

  std::optional<Phases> instrumentedCall() override {
    Phases phases;
    if (route_ == Route::GpuUnsynced) return phases;
    if (route_ == Route::GpuAllocating) phases[Phase::Allocate] = secondsOf([&] { allocate(); });
    if (!isResident() && moves(&Buffer::isRead))
      phases[Phase::Upload] = timeCopies([&] { placement_->upload(copier_); });
    if (plan_.operations > 0) {
      if (!dryKernel_.run) {
        dryKernel_ = task_.factory(task_.job, Launcher{task_.device, task_.steering, true});
        launch(dryKernel_);
      }
      Phases& inner = task_.device.innerCopies().emplace();
      phases[Phase::Compute] = timeLaunches(kernel_);
      phases[Phase::Compute] -= timeLaunches(dryKernel_);
      for (const Phase phase : {Phase::Upload, Phase::Download}) phases[phase] += inner[phase];
      task_.device.innerCopies().reset();
    }
    if (!isResident() && moves(&Buffer::isWritten))
      phases[Phase::Download] += timeCopies([&] { placement_->download(copier_); });
    if (route_ == Route::GpuAllocating) phases[Phase::Free] = secondsOf([&] { free(); });
    return phases;
  }

  void describe(Point& point) const override {
    point.kernel = kernel_.name + (mapped_ ? ", on mapped host memory" : "");
    point.blas = kernel_.blas;
    point.vramLimit = task_.budgeted ? task_.vramLimit : 0;
    point.overflow = mapped_ ? 0 : static_cast<double>(residency_.overflow);
  }

  [[nodiscard]] bool throttled() const override { return isThrottled(task_.job); }

 private:
  [[nodiscard]] bool isResident() const {
    return route_ == Route::GpuResident || route_ == Route::GpuUnsynced;
  }
  [[nodiscard]] bool moves(bool (Buffer::*way)() const) const {
    return std::ranges::any_of(plan_.buffers, way);
  }
  [[nodiscard]] Team everyone() const { return Team{Team::everyone(), &task_.steering}; }

  /// Small data cannot repay pinning the pool.
  [[nodiscard]] std::span<std::byte> untimedStaging() const {
    if (plan_.work().footprint <= Device::kStagingBytes) return {};
    return {task_.device.staging(), Device::kStagingBytes};
  }

  void pinHome() {
    std::vector<Index> offsets{0};
    for (const auto& buffer : plan_.buffers)
      offsets.push_back(offsets.back() + roundUp(buffer.bytes(), 4096));
    std::byte* pinned = task_.device.pinned().provide(offsets.back());
    for (std::size_t i = 0; i < plan_.buffers.size(); ++i) home_.views[i].data = pinned + offsets[i];
  }

  void copyBuffers(const Piece& to, const Piece& from, bool (*wanted)(const Buffer&)) const {
    for (std::size_t i = 0; i < plan_.buffers.size(); ++i) {
      if (wanted(plan_.buffers[i]))
        copyOnHost(to.views[i].data, from.views[i].data, plan_.buffers[i].bytes(), everyone());
    }
  }

  std::byte* spillMemory() {
    const Index bytes = Placement::mappedBytes(plan_, residency_);
    if (bytes == 0 || route_ == Route::GpuPinned) return nullptr;
    if (mapped_) return task_.device.staging();
    if (route_ != Route::GpuAllocating) return task_.device.pinned().provide(bytes);
    ownSpill_ = allocatePinned(bytes);
    return ownSpill_.get();
  }

  void allocate() {
    placement_ = std::make_unique<Placement>(task_.job, residency_, home_, spillMemory(), gpu_.stream());
    // Fresh memory may still hold another path's right answer.
    if (std::exchange(poisonNextAllocation_, false)) placement_->poisonOutputs();
  }

  void free() {
    placement_.reset();
    ownSpill_.reset();
  }

  void launch(const Kernel& kernel) const {
    for (const auto& piece : placement_->pieces()) kernel.run(piece);
  }

  double timeCopies(const std::function<void()>& copies) {
    return mapped_ ? secondsOf(copies) : task_.device.timeOnStream(copies) - task_.device.eventCost();
  }

  double timeLaunches(const Kernel& kernel) {
    if (kernel.sparse) {
      task_.device.launchSeconds() = 0;
      launch(kernel);
      return std::exchange(task_.device.launchSeconds(), std::nullopt).value_or(0);
    }
    launchPause(gpu_.stream());
    return task_.device.timeOnStream([&] { launch(kernel); });
  }

  Assignment task_;
  const Plan& plan_;
  Route route_;
  bool mapped_;
  Launcher gpu_;
  Kernel kernel_;
  Kernel dryKernel_;
  Residency residency_;
  Piece home_;
  Team copier_;
  PinnedMemory ownSpill_;
  std::unique_ptr<Placement> placement_;
  bool poisonNextAllocation_ = false;
};

}  // namespace

std::unique_ptr<Trial> makeTextbookTrial(const Assignment& assignment, Route route) {
  return std::make_unique<TextbookTrial>(assignment, route, assignment.vramLimit, false);
}

std::unique_ptr<Trial> makeMappedTrial(const Assignment& assignment, Index vramBytes) {
  return std::make_unique<TextbookTrial>(assignment, Route::GpuCopies, static_cast<double>(vramBytes), true);
}

}  // namespace breakeven::cuda
