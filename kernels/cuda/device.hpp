#pragma once

#include <functional>
#include <optional>

#include "core/model/machine.hpp"
#include "core/model/units.hpp"
#include "kernels/cuda/blas.hpp"
#include "kernels/cuda/own_kernel.hpp"
#include "kernels/cuda/runtime.hpp"

namespace breakeven::cuda {

/// Pinned memory that is kept, because pinning takes far longer than the calls that use it.
class PinnedPool {
 public:
  /// Growing frees what was handed out before.
  std::byte* provide(Index bytes);
  [[nodiscard]] Index bytes() const { return bytes_; }

 private:
  PinnedMemory memory_;
  Index bytes_ = 0;
};

/// The open GPU, and what all trials share on it.
class Device {
 public:
  static constexpr Index kStagingBytes = 48 * kMiB;

  /// Throws Unavailable, saying why there is no usable GPU.
  explicit Device(int index);

  [[nodiscard]] const GpuInfo& info() const { return info_; }
  [[nodiscard]] const std::vector<OneOff>& oneOffs() const { return oneOffs_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  /// Null if cuBLAS is not installed.
  Blas* blas();

  /// The free VRAM, less a margin for the screen and the libraries.
  [[nodiscard]] double usableVram() const;
  /// For pinned and spilled data.
  PinnedPool& pinned() { return pinned_; }
  [[nodiscard]] const PinnedPool& pinned() const { return pinned_; }
  /// `kStagingBytes` of pinned memory for the pipelined path, and for untimed copies.
  std::byte* staging();

  /// The GPU's time for what `enqueue` puts on the stream, between two events. It waits for the end.
  double timeOnStream(const std::function<void()>& enqueue);
  /// What two events read with nothing between them.
  [[nodiscard]] double eventCost() const { return eventCost_; }

  /// While it has a value, the copies that kernels make themselves are timed into it.
  std::optional<Phases>& innerCopies() { return innerCopies_; }
  /// While it has a value, each launch is timed into it.
  std::optional<double>& launchSeconds() { return launchSeconds_; }

  void evictCache();

  void adopt(const CompiledKernel& kernel) { own_.emplace(kernel); }
  LoadedKernel& own();
  /// The names of all GPUs, if there are several.
  [[nodiscard]] const std::vector<std::string>& cards() const { return cards_; }

 private:
  void open(int index);
  void payOnce(std::string what, const std::function<void()>& action);

  GpuInfo info_;
  std::vector<OneOff> oneOffs_;
  Stream stream_;
  Event start_;
  Event end_;
  double eventCost_ = 0;
  std::optional<Phases> innerCopies_;
  std::optional<double> launchSeconds_;
  std::optional<std::unique_ptr<Blas>> blas_;
  PinnedPool pinned_;
  PinnedMemory staging_;
  DeviceMemory cacheFiller_;
  std::optional<LoadedKernel> own_;
  std::vector<std::string> cards_;
};

}  // namespace breakeven::cuda
