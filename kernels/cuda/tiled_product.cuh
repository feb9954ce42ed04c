#pragma once

#include "kernels/cuda/launcher.hpp"

namespace breakeven::cuda {

/// C = A·B, plus a bias on every row if there is one. A block of 256 threads computes a Rows×Columns tile
/// of C. It walks along k with slices of A and B in shared memory, and each thread sums a small rectangle
/// in registers, so that every value loaded is used many times.
template <class T, int Rows, int Columns, int ThreadRows, int ThreadColumns>
__global__ void __launch_bounds__(256) tiledProduct(MatrixProduct<T> p, const T* bias) {
  constexpr int kDepth = 16 * sizeof(float) / sizeof(T);
  constexpr int kAcross = Columns / ThreadColumns;
  static_assert(kAcross * (Rows / ThreadRows) == 256);
  // A's slice is stored transposed, and padded to spread the stores over the banks.
  __shared__ __align__(16) T a[kDepth][Rows + 4];
  __shared__ __align__(16) T b[kDepth][Columns];

  const Index tilesAcross = (p.n + Columns - 1) / Columns;
  const Index top = blockIdx.x / tilesAcross * Rows;
  const Index left = blockIdx.x % tilesAcross * Columns;
  const int thread = static_cast<int>(threadIdx.x);
  const int row = thread / kAcross * ThreadRows;
  const int column = thread % kAcross * ThreadColumns;

  T sums[ThreadRows][ThreadColumns] = {};
  for (Index start = 0; start < p.k; start += kDepth) {
#pragma unroll
    for (int pass = 0; pass < Rows * kDepth / 256; ++pass) {
      const int r = ((pass * 256) + thread) / kDepth;
      const int d = thread % kDepth;
      a[d][r] = top + r < p.m && start + d < p.k ? p.a[((top + r) * p.pitchA) + start + d] : T{0};
    }
#pragma unroll
    for (int pass = 0; pass < Columns * kDepth / 256; ++pass) {
      const int d = ((pass * 256) + thread) / Columns;
      const int c = thread % Columns;
      b[d][c] = start + d < p.k && left + c < p.n ? p.b[((start + d) * p.pitchB) + left + c] : T{0};
    }
    __syncthreads();
#pragma unroll
    for (int d = 0; d < kDepth; ++d) {
#pragma unroll
      for (int i = 0; i < ThreadRows; ++i) {
#pragma unroll
        for (int j = 0; j < ThreadColumns; ++j) sums[i][j] += a[d][row + i] * b[d][column + j];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < ThreadRows; ++i) {
#pragma unroll
    for (int j = 0; j < ThreadColumns; ++j) {
      const Index r = top + row + i;
      const Index c = left + column + j;
      if (r < p.m && c < p.n) p.c[(r * p.pitchC) + c] = sums[i][j] + (bias == nullptr ? T{0} : bias[c]);
    }
  }
}

template <class T, int Rows, int Columns, int ThreadRows, int ThreadColumns>
void launchTiles(const Launcher& gpu, const MatrixProduct<T>& product, const T* bias) {
  const auto tiles = static_cast<unsigned>(divideUp(product.m, Rows) * divideUp(product.n, Columns));
  gpu.launch([&] {
    tiledProduct<T, Rows, Columns, ThreadRows, ThreadColumns><<<tiles, 256, 0, gpu.stream()>>>(product, bias);
  });
}

/// Large tiles reuse more, but only small ones give a small product a block for every multiprocessor.
template <class T>
void launchTiledProduct(const Launcher& gpu, const MatrixProduct<T>& product, const T* bias = nullptr) {
  const Index perMultiprocessor = product.m * product.n / gpu.multiprocessors();
  if (perMultiprocessor < 4096) {
    launchTiles<T, 32, 32, 2, 2>(gpu, product, bias);
  } else if (product.n <= 32) {
    launchTiles<T, 128, 32, 4, 4>(gpu, product, bias);
  } else {
    launchTiles<T, 128, 64, 8, 4>(gpu, product, bias);
  }
}

}  // namespace breakeven::cuda
