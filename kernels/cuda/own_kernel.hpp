#pragma once

#include "kernels/contract/gpu_backend.hpp"
#include "kernels/cuda/launcher.hpp"

namespace breakeven::cuda {

/// A user's compiled kernel, loaded onto the GPU.
class LoadedKernel {
 public:
  explicit LoadedKernel(const CompiledKernel& compiled);

  /// The sizes that `launchShape` is asked about: m, n and k.
  using Sizes = std::array<Index, 3>;

  /// Its name, and what it takes of a multiprocessor. Throws Unavailable for a job that the signature cannot
  /// do.
  std::string describe(const Job& job, const Sizes& sizes);

  template <class... Arguments>
  void launch(const Launcher& gpu, const Sizes& sizes, Arguments... arguments) {
    const std::array<dim3, 2>& shape = shapeFor(sizes);
    std::array<void*, sizeof...(Arguments)> pointers{static_cast<void*>(&arguments)...};
    gpu.launch(
        [&] { check(cudaLaunchKernel(kernel_, shape[0], shape[1], pointers.data(), 0, gpu.stream())); });
  }

 private:
  /// The grid and the block. The user's function runs on the GPU, once for each set of sizes.
  const std::array<dim3, 2>& shapeFor(const Sizes& sizes);

  std::string name_;
  std::unique_ptr<CUlib_st, Destroyer<cudaLibraryUnload>> library_;
  cudaKernel_t kernel_ = nullptr;
  cudaKernel_t shapeKernel_ = nullptr;
  cudaFuncAttributes attributes_{};
  std::map<Sizes, std::array<dim3, 2>> shapes_;
};

}  // namespace breakeven::cuda
