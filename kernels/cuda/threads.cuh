#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::cuda {

// For a grid-stride loop: `for (Index i = threadIndex(); i < n; i += threadCount())`.
__device__ inline Index threadIndex() { return (Index{blockIdx.x} * blockDim.x) + threadIdx.x; }
__device__ inline Index threadCount() { return Index{gridDim.x} * blockDim.x; }

/// The GPU's wall clock, in nanoseconds.
__device__ inline unsigned long long readClock() {
  unsigned long long time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

/// The elements that one 16-byte access moves, the widest that a thread can make.
template <class T>
struct alignas(16) Pack {
  static constexpr int kCount = 16 / sizeof(T);
  T values[kCount];
};

}  // namespace breakeven::cuda
