#pragma once

#include <limits>

#include "kernels/harness/pairwise_sum.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven {

/// C = A·B, plus a bias on every row if there is one; A is m×k and B is k×n, all packed.
template <class T>
struct Product {
  const T* a;
  const T* b;
  const T* bias;
  const T* c;
  Index m;
  Index n;
  Index k;

  /// What an element of C should be, summed in double precision.
  [[nodiscard]] double expectedAt(Index row, Index column) const {
    double sum = bias == nullptr ? 0 : bias[column];
    for (Index i = 0; i < k; ++i) sum += double{a[(row * k) + i]} * b[(i * n) + column];
    return sum;
  }
};

/// The root mean square of the errors of a sample of C, over that of its values.
inline double relativeErrorOf(const Product<float>& product) {
  const Index samples = std::clamp<Index>((1 << 18) / product.k, 4, 128);
  double squaredErrors = 0;
  double squaredValues = 0;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index row = randomBits(18, sample) % product.m;
    const Index column = randomBits(19, sample) % product.n;
    const double expected = product.expectedAt(row, column);
    const double error = product.c[(row * product.n) + column] - expected;
    squaredErrors += error * error;
    squaredValues += expected * expected;
  }
  return squaredValues > 0 ? std::sqrt(squaredErrors / squaredValues) : 0;
}

/// Freivalds' check: for random weights r, C·r must equal A·(B·r). It reads every element but does no
/// product. `inputError` is the relative error with which the kernel may read its inputs.
template <class T>
void checkProduct(const Product<T>& product, const Team& team, double inputError = 0) {
  const auto [a, b, bias, c, m, n, k] = product;
  const auto dot = [](const T* row, const std::vector<double>& weights) {
    return pairwiseSum({0, std::ssize(weights)}, [&](Index i) { return row[i] * weights[i]; });
  };

  // No weight is near zero, so no column can hide.
  std::vector<double> weights(static_cast<std::size_t>(n));
  for (Index j = 0; j < n; ++j) {
    const auto value = randomValue<double>(17, j);
    weights[static_cast<std::size_t>(j)] = std::copysign(0.5 + (std::abs(value) / 2), value);
  }
  std::vector<double> weighted(static_cast<std::size_t>(k));
  team.deal(k, divideUp(1 << 16, n), [&](Range rows) {
    for (Index i = rows.first; i < rows.end(); ++i)
      weighted[static_cast<std::size_t>(i)] = dot(b + (i * n), weights);
  });

  // Summing k random terms in order errs by about ε·k/20, and the errors of a row add up like a random walk.
  const auto terms = static_cast<double>(k);
  const double tolerance =
      std::sqrt(static_cast<double>(n)) *
      ((2 * std::numeric_limits<T>::epsilon() * (terms + 4)) + (3 * inputError * std::sqrt(terms)));
  const double offset = bias == nullptr ? 0 : dot(bias, weights);
  team.deal(m, divideUp(1 << 16, n + k), [&](Range rows) {
    for (Index i = rows.first; i < rows.end(); ++i) {
      const double checksum = dot(c + (i * n), weights);
      const double expected = dot(a + (i * k), weighted) + offset;
      if (std::abs(checksum - expected) <= tolerance) continue;
      // Only a wrong row is multiplied out, to name the element.
      for (Index j = 0; j < n; ++j) {
        expectNear("element", (i * n) + j, c[(i * n) + j], product.expectedAt(i, j),
                   tolerance / std::sqrt(static_cast<double>(n)));
      }
      reportWrong("the checksum of row", i, checksum, expected);
    }
  });
}

}  // namespace breakeven
