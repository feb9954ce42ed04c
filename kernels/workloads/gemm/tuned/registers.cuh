#pragma once

// C = A * B, plus a bias on every row if there is one. A block of 256 threads computes a tile of kRows by
// kColumns. It walks along k with slices of A and B in shared memory, and each thread sums a small rectangle
// in registers, so that every value loaded is used many times. The file that includes this sets the sizes.

enum { kThreads = 256, kDepth = 64 / (int)sizeof(real), kAcross = kColumns / kThreadColumns };

__global__ void __launch_bounds__(kThreads)
    multiply(const real* a, const real* b, real* c, const real* bias, long long m, long long n, long long k) {
  // A's slice is stored transposed, and padded to spread the stores over the banks.
  __shared__ __align__(16) real sliceOfA[kDepth][kRows + 4];
  __shared__ __align__(16) real sliceOfB[kDepth][kColumns];
  const long long tilesAcross = (n + kColumns - 1) / kColumns;
  const long long top = blockIdx.x / tilesAcross * kRows;
  const long long left = blockIdx.x % tilesAcross * kColumns;
  const int thread = threadIdx.x;
  const int row = thread / kAcross * kThreadRows;
  const int column = thread % kAcross * kThreadColumns;

  real sums[kThreadRows][kThreadColumns] = {{0}};
  for (long long start = 0; start < k; start += kDepth) {
#pragma unroll
    for (int pass = 0; pass < (int)kRows * kDepth / kThreads; ++pass) {
      const int r = (pass * kThreads + thread) / kDepth;
      const int d = thread % kDepth;
      sliceOfA[d][r] = top + r < m && start + d < k ? a[(top + r) * k + start + d] : 0;
    }
#pragma unroll
    for (int pass = 0; pass < (int)kColumns * kDepth / kThreads; ++pass) {
      const int d = (pass * kThreads + thread) / kColumns;
      const int x = thread % kColumns;
      sliceOfB[d][x] = start + d < k && left + x < n ? b[(start + d) * n + left + x] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int d = 0; d < kDepth; ++d) {
#pragma unroll
      for (int i = 0; i < kThreadRows; ++i) {
#pragma unroll
        for (int j = 0; j < kThreadColumns; ++j) sums[i][j] += sliceOfA[d][row + i] * sliceOfB[d][column + j];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < kThreadRows; ++i) {
#pragma unroll
    for (int j = 0; j < kThreadColumns; ++j) {
      const long long y = top + row + i;
      const long long x = left + column + j;
      if (y < m && x < n) c[y * n + x] = sums[i][j] + (bias ? bias[x] : 0);
    }
  }
}
