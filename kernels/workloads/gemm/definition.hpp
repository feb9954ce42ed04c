#pragma once

#include "kernels/contract/plan.hpp"

namespace breakeven::gemm {

enum : std::uint8_t { kA, kB, kC };

/// Whether the whole product takes less time than cuBLAS does to choose a kernel, so that our own is
/// best.
inline bool tooSmallForBlas(const Job& job) {
  const Buffer& a = job.plan.buffers[kA];
  return std::max({a.rows, a.columns, job.plan.columns}) * a.elementBytes() <= 1024 &&
         !chosen(job.settings, "tf32", "on");
}

}  // namespace breakeven::gemm
