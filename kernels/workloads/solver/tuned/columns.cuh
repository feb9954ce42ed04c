#pragma once

// The step of step.cu. A thread takes kRows cells of one column, and loads them first, so that all are in
// flight at once. The file that includes this sets kRows.
__global__ void __launch_bounds__(kBlock) relax(const float* __restrict__ from, float* __restrict__ to, int n,
                                                int* residual, const float* earlier, float tolerance) {
  if (earlier && *earlier < tolerance) return;
  const unsigned across = (n + kBlock - 1) / kBlock;
  const int column = blockIdx.x % across * kBlock + threadIdx.x;
  const int top = (int)(blockIdx.x / across) * kRows;
  float change = 0;
  if (column < n) {
    const long long first = (long long)top * n + column;
    const bool side = column == 0 || column == n - 1;
    float own[kRows + 2];
    float beside[kRows];
#pragma unroll
    for (int r = -1; r <= kRows; ++r) own[r + 1] = top + r >= 0 && top + r < n ? from[first + r * n] : 0;
#pragma unroll
    for (int r = 0; r < kRows; ++r)
      beside[r] = top + r < n && !side ? from[first + r * n - 1] + from[first + r * n + 1] : 0;
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      const bool border = side || top + r == 0 || top + r >= n - 1;
      const float value = border ? own[r + 1] : (beside[r] + (own[r] + own[r + 2])) * 0.25F;
      if (top + r < n) to[first + r * n] = value;
      change = fmaxf(change, fabsf(value - own[r + 1]));
    }
  }
  if (!residual) return;
#ifdef __CUDACC__
  // One thread speaks for its warp.
  for (int lanes = 16; lanes > 0; lanes /= 2) change = fmaxf(change, __shfl_xor_sync(~0U, change, lanes));
  if (threadIdx.x % 32 != 0) return;
#endif
  if (__float_as_int(change) > *residual) atomicMax(residual, __float_as_int(change));
}
