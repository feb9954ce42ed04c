#include <cub/device/device_reduce.cuh>

#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/own_kernel.hpp"
#include "kernels/cuda/threads.cuh"
#include "kernels/reduce/definition.hpp"

namespace breakeven::reduce {
namespace {

constexpr int kBlock = 256;

template <class T>
__global__ void sumAtomically(const T* x, Index n, T* sum) {
  if (cuda::threadIndex() < n) atomicAdd(sum, x[cuda::threadIndex()]);
}

/// A block halves its elements in shared memory until one is left, and only that one needs an atomic.
template <class T>
__global__ void sumByTree(const T* x, Index n, T* sum) {
  __shared__ T partial[kBlock];
  partial[threadIdx.x] = cuda::threadIndex() < n ? x[cuda::threadIndex()] : T{0};
  for (unsigned half = kBlock / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(sum, partial[0]);
}

template <class T>
cuda::Kernel kernelOf(const Job& job, cuda::Launcher gpu) {
  const Index n = number(job.settings, "size");
  if (job.variant.empty() || job.variant == "cub") {
    return {
        "CUB",
        [=, room = static_cast<std::size_t>(job.plan.buffers[kWorkspace].bytes())](const Piece& piece) {
          std::size_t bytes = room;
          gpu.launch([&] {
            cuda::check(cub::DeviceReduce::Sum(piece.data<void>(kWorkspace), bytes, piece.data<const T>(kX),
                                               piece.data<T>(kSum), n, gpu.stream()));
          });
        }};
  }
  const bool tree = job.variant == "tree";
  return {tree ? "a tree in each block" : "one atomic for each element", [=](const Piece& piece) {
            // Short launches: a long queue at one address could outlast a display's watchdog.
            constexpr Index kSlice = Index{1} << 25;
            gpu.zero(piece.data<T>(kSum), sizeof(T));
            for (Index first = 0; first < n; first += kSlice) {
              const Index count = std::min(kSlice, n - first);
              const auto blocks = static_cast<unsigned>(divideUp(count, kBlock));
              const auto sum = tree ? sumByTree<T> : sumAtomically<T>;
              gpu.launch([&] {
                sum<<<blocks, kBlock, 0, gpu.stream()>>>(piece.data<T>(kX) + first, count,
                                                         piece.data<T>(kSum));
              });
            }
          }};
}

cuda::Kernel ownKernel(const Job& job, cuda::Launcher gpu) {
  const Index n = number(job.settings, "size");
  return {gpu.own().describe(job, {1, n, 1}), [=](const Piece& piece) {
            gpu.zero(piece.data<float>(kSum), sizeof(float));
            gpu.own().launch(gpu, {1, n, 1}, piece.data<float>(kX), piece.data<float>(kSum),
                             static_cast<int>(n));
          }};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  if (job.variant == kOwnVariant) return ownKernel(job, gpu);
  return elementOf(job.settings) == Element::F64 ? kernelOf<double>(job, gpu) : kernelOf<float>(job, gpu);
}

}  // namespace
}  // namespace breakeven::reduce

BREAKEVEN_GPU_KERNEL(reduce, breakeven::reduce::kernel);
