#pragma once

#include <map>

#include "kernels/contract/compiled_kernel.hpp"
#include "kernels/contract/device.hpp"

namespace breakeven {

/// A user's compiled kernel, loaded onto the GPU.
class LoadedKernel {
 public:
  LoadedKernel(Device& device, const CompiledKernel& compiled);

  /// The sizes that `launchShape` is asked about: m, n and k.
  using Sizes = std::array<Index, 3>;

  /// Its name, and what it takes of a multiprocessor. Throws Unavailable for a job that the signature cannot
  /// do.
  std::string describe(const Job& job, const Sizes& sizes);
  [[nodiscard]] Function* function() const { return kernel_.get(); }
  /// The user's function runs on the GPU, once for each set of sizes.
  const LaunchShape& shapeFor(const Sizes& sizes);

 private:
  LaunchShape askForShape(const Sizes& sizes);

  Device& device_;
  std::string name_;
  std::unique_ptr<Module> module_;
  std::unique_ptr<Function> kernel_;
  std::unique_ptr<Function> shapeKernel_;
  std::map<Sizes, LaunchShape> shapes_;
};

}  // namespace breakeven
