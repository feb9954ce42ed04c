#pragma once

// Eigen's views of a workload's buffers. This header is compiled once for each level of vector instructions.

#include <Eigen/Core>

#include "kernels/contract/cpu_kernel.hpp"

namespace breakeven::cpu {

/// The elements of T in one vector register.
template <class T>
constexpr int kLanes = std::max<int>(EIGEN_MAX_STATIC_ALIGN_BYTES / sizeof(T), 1);

template <class T>
using Lanes = Eigen::Array<T, kLanes<T>, 1>;

template <class T>
using Vector = Eigen::Map<Eigen::Array<T, Eigen::Dynamic, 1>>;

template <class T>
void prefetch(const T* values, Index count) {
  for (Index i = 0; i < count; i += 64 / sizeof(T)) Eigen::internal::prefetch(values + i);
}

/// Memory of the calling thread's, which lasts from call to call. `Use` tells one such from another.
template <class T, class Use>
T* threadsMemory(Index count) {
  thread_local Eigen::Array<T, Eigen::Dynamic, 1> memory;
  // `resize` would leave it broken if memory ran out.
  if (memory.size() < count) memory = Eigen::Array<T, Eigen::Dynamic, 1>(count);
  return memory.data();
}

}  // namespace breakeven::cpu
