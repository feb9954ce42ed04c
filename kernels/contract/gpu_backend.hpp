#pragma once

#include <memory>

#include "core/measure/steering.hpp"
#include "core/measure/trial.hpp"
#include "core/model/machine.hpp"
#include "core/model/request.hpp"
#include "kernels/contract/plan.hpp"

namespace breakeven {

/// What a job needs beyond its host buffers.
struct GpuNeeds {
  double pinnedBytes = 0;
  /// The VRAM that its data may use.
  double vramLimit = 0;
};

/// A user's kernel as machine code.
struct CompiledKernel {
  std::string name;
  std::vector<char> image;
  /// The kernel's symbol in the image.
  std::string entry;
  std::string warnings;
};

/// The CUDA module, as the rest of the program sees it.
class GpuBackend {
 public:
  GpuBackend() = default;
  GpuBackend(const GpuBackend&) = delete;
  GpuBackend& operator=(const GpuBackend&) = delete;
  virtual ~GpuBackend() = default;

  [[nodiscard]] virtual GpuInfo info() const = 0;
  [[nodiscard]] virtual std::vector<OneOff> oneOffs() const = 0;

  /// Throws OutOfMemory or Unavailable if the job cannot run. It allocates nothing.
  virtual GpuNeeds admit(const Job& job, Route route) = 0;
  /// `kernel` is the workload's exported factory. The job and the host buffers must outlive the trial.
  virtual std::unique_ptr<Trial> prepare(const void* kernel, const Job& job, Route route, const Piece& host,
                                         const Steering& steering) = 0;

  /// Makes a few calls with timestamps, and returns the typical one's.
  virtual Timeline trace(Trial& trial, const Steering& steering) = 0;
  virtual void evictCache() = 0;
  /// Loads the kernel that the `own` variant runs.
  virtual void adopt(const CompiledKernel& kernel) = 0;
  /// The error that has made the context useless to this process, if any.
  [[nodiscard]] virtual std::optional<std::string> lost() const = 0;
  [[nodiscard]] virtual std::vector<std::string> cards() const = 0;
  /// The pinned memory kept for reuse.
  [[nodiscard]] virtual Index pinnedBytes() const = 0;
  /// Frees it. No trial may be alive.
  virtual void release() = 0;
};

/// The module exports one of these as `breakeven_open_gpu`. It throws Unavailable, saying why there is no
/// GPU.
using GpuOpener = std::unique_ptr<GpuBackend> (*)(int device);
/// And one of these as `breakeven_compile`, which needs no GPU. It throws InputError with the compiler's
/// errors.
using KernelCompiler = CompiledKernel (*)(const OwnKernel&, const Signature&,
                                          const std::string& computeCapability);

}  // namespace breakeven
