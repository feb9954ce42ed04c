#pragma once

#include "kernels/cpu/sums.hpp"

namespace breakeven::cpu {

/// A block of B, copied into the order in which A·B reads it: panels of a few vectors' width, top to bottom.
template <class T>
class PackedBlock {
 public:
  /// AVX-512 has 32 registers, and the older instruction sets 16.
  static constexpr int kVectors = sizeof(Lanes<T>) == 64 ? 4 : 2;
  static constexpr int kPanel = kVectors * kLanes<T>;

  void pack(const Matrix<T>& b, Range depth, Range columns) {
    depth_ = depth;
    columns_ = columns;
    const Index size = depth.count * roundUp(columns.count, kPanel);
    if (values_.size() < size) values_.resize(size);
    const Index rest = columns.count % kPanel;
    for (Index k = 0; k < depth.count; ++k) {
      const auto row = b.array().row(depth.first + k).segment(columns.first, columns.count);
      const auto slot = [&](Index left) { return values_.template segment<kPanel>(offsetOf(left, k)); };
      prefetch(&b(std::min(depth.first + k + 4, b.rows() - 1), columns.first), columns.count);
      for (Index left = 0; left + kPanel <= columns.count; left += kPanel)
        slot(left) = row.template segment<kPanel>(left);
      if (rest > 0) slot(columns.count - rest).setZero().head(rest) = row.tail(rest);
    }
  }

  /// Adds this block's part of A·B to up to `kRows` rows of C. The topmost block overwrites them.
  void multiply(const Matrix<T>& a, Matrix<T>& c, Range rows) const {
    for (Index left = 0; left < columns_.count; left += kPanel) multiplyPanel<kVectors>(a, c, rows, left);
  }

 private:
  static void prefetch(const T* values, Index count) {
    for (Index i = 0; i < count; i += 64 / sizeof(T)) Eigen::internal::prefetch(values + i);
  }

  [[nodiscard]] Index offsetOf(Index left, Index k) const { return (left * depth_.count) + (k * kPanel); }

  template <int Vectors>
  EIGEN_DONT_INLINE void multiplyPanel(const Matrix<T>& a, Matrix<T>& c, Range rows, Index left) const {
    constexpr int kWidth = Vectors * kLanes<T>;
    const Index width = std::min<Index>(columns_.count - left, kWidth);
    if constexpr (Vectors > 1) {
      if (width <= kWidth - kLanes<T>) return multiplyPanel<Vectors - 1>(a, c, rows, left);
    }
    const Index column = columns_.first + left;
    std::array<const T*, kRows> from{};
    for (int i = 0; i < kRows; ++i) {
      // Rows past the end repeat the last one, and are not stored.
      const Index row = std::min(rows.first + i, rows.end() - 1);
      from[i] = &a(row, depth_.first);
      prefetch(&c(row, column), width);
    }
    const T* panel = &values_[offsetOf(left, 0)];
    Eigen::Array<T, kRows, kWidth, kWidth == 1 ? Eigen::ColMajor : Eigen::RowMajor> sums;
    sumProducts<T, kRows, Vectors>(
        depth_.count, [&](int row, Index k) { return from[row][k]; },
        [&](Index k, Index vector) { return panel + (k * kPanel) + (vector * kLanes<T>); },
        [&](int row, Index vector, const Lanes<T>& sum) {
          Lanes<T>::Map(&sums(row, vector * kLanes<T>)) = sum;
        });

    const auto add = [&](auto target, const auto& part) {
      depth_.first == 0 ? target = part : target += part;
    };
    if (rows.count == kRows && width == kWidth) {
      add(c.array().template block<kRows, kWidth>(rows.first, column), sums);
    } else {
      add(c.array().block(rows.first, column, rows.count, width), sums.topLeftCorner(rows.count, width));
    }
  }

  Eigen::Array<T, 1, Eigen::Dynamic> values_;
  Range depth_;
  Range columns_;
};

}  // namespace breakeven::cpu
