#pragma once

// What a workload's GPU kernels see of the harness.

#include <functional>
#include <map>

#include "core/measure/steering.hpp"
#include "kernels/contract/export.hpp"
#include "kernels/cuda/blas.hpp"
#include "kernels/cuda/tracer.hpp"

namespace breakeven::cuda {

class Device;
class LoadedKernel;

/// Every launch goes through this. A dry launcher puts an empty kernel in the place of each, which
/// measures what launching costs, so that this cost is never shown as compute.
class Launcher {
 public:
  Launcher(Device& device, const Steering& steering, bool dry);

  [[nodiscard]] cudaStream_t stream() const { return stream_; }
  [[nodiscard]] int multiprocessors() const;
  /// Null if cuBLAS is not installed.
  [[nodiscard]] Blas* blas() const;
  /// The kernel that the user picked.
  [[nodiscard]] LoadedKernel& own() const;

  /// `enqueue` starts one kernel, or one library call, on `stream()`.
  void launch(const auto& enqueue) const {
    const auto start = [&] {
      if (dry_) {
        launchEmptyKernel(stream_);
      } else {
        traced(Activity::Compute, stream_, enqueue);
      }
      check(cudaGetLastError());
    };
    if (*launchSeconds_) return timeLaunch(start);
    start();
  }

  void zero(void* memory, Index bytes) const {
    launch([&] { check(cudaMemsetAsync(memory, 0, static_cast<std::size_t>(bytes), stream_)); });
  }

  /// Waits for what is queued. A job that is cancelled ends here, so long work should wait now and then.
  void wait() const {
    traced(Activity::Wait, nullptr, [&] { check(cudaStreamSynchronize(stream_)); });
    steering_->pulse();
    if (steering_->cancelled()) throw Interrupted{};
  }

  /// For a kernel that copies between its launches. Both wait, and count towards their phase.
  void upload(void* to, const void* from, Index bytes) const { transfer(Phase::Upload, to, from, bytes); }
  void download(void* to, const void* from, Index bytes) const { transfer(Phase::Download, to, from, bytes); }

 private:
  void transfer(Phase phase, void* to, const void* from, Index bytes) const;
  void timeLaunch(const std::function<void()>& start) const;

  Device* device_;
  std::optional<double>* launchSeconds_;
  const Steering* steering_;
  cudaStream_t stream_;
  bool dry_;
};

/// Queues the work of one piece. It need not wait: the harness does.
using Launch = std::function<void(const Piece&)>;

struct Kernel {
  /// What the user is told has run.
  std::string name;
  Launch run;
  BlasUse blas = BlasUse::Unused;
  /// The host copies or computes between any two launches, for far longer than they take. So each is timed
  /// on its own.
  bool sparse = false;
};

using Factory = Kernel (*)(const Job&, Launcher);

/// The same launches, captured once for each piece and then replayed as one CUDA graph.
Launch asGraph(Launcher gpu, Launch launches);

/// A one-dimensional launch. What is 0 is left for `covering` to choose.
struct Shape {
  Shape() = default;
  /// From the `block` and `grid` settings.
  explicit Shape(const Settings& settings)
      : grid{static_cast<unsigned>(number(settings, "grid"))},
        block{static_cast<unsigned>(number(settings, "block"))} {}

  /// One thread an item, as far as this shape leaves it open.
  [[nodiscard]] Shape covering(Index items) const;

  unsigned grid = 0;
  unsigned block = 0;
};

}  // namespace breakeven::cuda

#define BREAKEVEN_GPU_KERNEL(workload, factory) \
  BREAKEVEN_EXPORT(breakeven::cuda::Factory, breakeven_gpu_##workload, factory)
