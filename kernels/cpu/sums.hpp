#pragma once

// The innermost loop of a matrix product.

#include <array>

#include "kernels/cpu/eigen.hpp"

namespace breakeven::cpu {

/// The rows that are summed at a time. With their operands, they fill the registers.
constexpr int kRows = 6;

/// Sums `Rows` rows and `Vectors` vectors of A·B in registers, and calls `store(row, vector, sum)` for each.
/// `a(row, k)` is an element, and `b(k, vector)` points to a vector. Each addition waits for the one before,
/// so a few sums are faster in several `Chains`.
template <class T, int Rows, int Vectors, int Chains = 1>
EIGEN_ALWAYS_INLINE void sumProducts(Index depth, const auto& a, const auto& b, const auto& store) {
  constexpr int kSums = Rows * Vectors;
  // The sums stay in registers only if every loop over them is unrolled.
  std::array<Lanes<T>, std::size_t{kSums} * Chains> sums;
#pragma GCC unroll 24
  for (auto& sum : sums) sum.setZero();
  Index k = 0;
  for (; k + Chains <= depth; k += Chains) {
#pragma GCC unroll 24
    for (int i = 0; i < kSums * Chains; ++i)
      sums[i] += Lanes<T>::Map(b(k + (i / kSums), i % Vectors)) * a(i % kSums / Vectors, k + (i / kSums));
  }
  for (; k < depth; ++k) {
#pragma GCC unroll 24
    for (int i = 0; i < kSums; ++i) sums[i] += Lanes<T>::Map(b(k, i % Vectors)) * a(i / Vectors, k);
  }
#pragma GCC unroll 24
  for (int i = kSums; i < kSums * Chains; ++i) sums[i % kSums] += sums[i];
#pragma GCC unroll 24
  for (int i = 0; i < kSums; ++i) store(i / Vectors, i % Vectors, sums[i]);
}

}  // namespace breakeven::cpu
