#include "kernels/cuda/own_kernel.hpp"

#include <climits>

#include "core/model/units.hpp"
#include "kernels/cuda/compiler.hpp"

namespace breakeven::cuda {

LoadedKernel::LoadedKernel(const CompiledKernel& compiled) : name_{compiled.name} {
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, compiled.image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  library_.reset(library);
  check(cudaLibraryGetKernel(&kernel_, library, compiled.entry.c_str()));
  check(cudaLibraryGetKernel(&shapeKernel_, library, kShapeEntry));
  check(cudaFuncGetAttributes(&attributes_, kernel_));
}

const std::array<dim3, 2>& LoadedKernel::shapeFor(const Sizes& sizes) {
  if (const auto known = shapes_.find(sizes); known != shapes_.end()) return known->second;
  std::array<dim3, 2> shape;
  const DeviceMemory memory = allocateDevice(sizeof shape);
  auto [m, n, k] =
      std::array{static_cast<int>(sizes[0]), static_cast<int>(sizes[1]), static_cast<int>(sizes[2])};
  void* result = memory.get();
  std::array<void*, 4> arguments{&m, &n, &k, static_cast<void*>(&result)};
  check(cudaLaunchKernel(shapeKernel_, 1, 1, arguments.data(), 0, nullptr));
  check(cudaMemcpy(shape.data(), result, sizeof shape, cudaMemcpyDeviceToHost));

  const auto& [grid, block] = shape;
  const double threads = 1.0 * block.x * block.y * block.z;
  if (threads < 1 || threads > attributes_.maxThreadsPerBlock || block.z > 64) {
    throw std::runtime_error{fmt::format(
        "launchShape asks for blocks of {}×{}×{} threads; this kernel can have from 1 to {} in a block",
        block.x, block.y, block.z, attributes_.maxThreadsPerBlock)};
  }
  if (std::min({grid.x, grid.y, grid.z}) == 0 || grid.x > INT_MAX || std::max(grid.y, grid.z) > 65'535) {
    throw std::runtime_error{
        fmt::format("launchShape asks for a grid of {}×{}×{} blocks; each side needs at least 1, and y and z "
                    "at most 65,535",
                    grid.x, grid.y, grid.z)};
  }
  return shapes_[sizes] = shape;
}

std::string LoadedKernel::describe(const Job& job, const Sizes& sizes) {
  if (elementOf(job.settings) != Element::F32)
    throw Unavailable{"your kernel takes floats; set precision to f32"};
  // The room below the limit is for rounding up to whole blocks.
  for (const auto& buffer : job.plan.buffers) {
    if (buffer.rows * buffer.columns > INT_MAX - (1 << 24))
      throw Unavailable{"your kernel counts in int, and this size needs more"};
  }
  const dim3 block = shapeFor(sizes)[1];
  const auto threads = static_cast<int>(block.x * block.y * block.z);
  int device = 0;
  int blocks = 0;
  int capacity = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&capacity, cudaDevAttrMaxThreadsPerMultiProcessor, device));
  check(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, static_cast<const void*>(kernel_), threads, 0));
  return fmt::format(
      "{}: {} registers a thread, {} of shared memory a block, {}% occupancy with {} threads a block", name_,
      attributes_.numRegs, formatBytes(static_cast<double>(attributes_.sharedSizeBytes)),
      100 * blocks * roundUp(threads, 32) / capacity, threads);
}

}  // namespace breakeven::cuda
