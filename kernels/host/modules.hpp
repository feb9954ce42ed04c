#pragma once

#include <optional>

#include "core/system/system.hpp"
#include "kernels/contract/cpu_kernel.hpp"
#include "kernels/contract/gpu_backend.hpp"

namespace breakeven {

/// The CPU kernels, compiled for one level of vector instructions.
struct CpuLevel {
  std::string module;
  std::string instructions;
};

/// The levels that this CPU can run, the widest first.
std::vector<CpuLevel> cpuLevels();

/// Loads the kernels from their modules, each on first use.
class Modules {
 public:
  explicit Modules(CpuLevel level) : level_{std::move(level)} {}

  CpuKernel cpuKernel(const std::string& workload, const Job& job);

  /// Opens the GPU, or throws Unavailable, saying why there is none.
  GpuBackend& gpu();
  /// Makes `gpu` open this one from now on.
  void choose(int device);
  /// For the open GPU, or else only to find errors.
  CompiledKernel compile(const OwnKernel& kernel, const Signature& signature);
  /// The GPU if it is open already.
  [[nodiscard]] GpuBackend* openGpu() const { return gpu_.get(); }
  /// The factory that `GpuBackend::prepare` takes.
  const void* gpuKernel(const std::string& workload);

 private:
  const system::Library& cuda();

  CpuLevel level_;
  std::optional<system::Library> cpu_;
  std::optional<system::Library> cuda_;
  std::unique_ptr<GpuBackend> gpu_;
  std::string gpuProblem_;
  int device_ = 0;
};

}  // namespace breakeven
