#pragma once

#include "kernels/cpu/lookahead.hpp"
#include "kernels/cpu/product.hpp"
#include "kernels/cpu/sums.hpp"

namespace breakeven::cpu {

/// A block of B, as panels of a few vectors' width that are read from top to bottom. Each element of A
/// multiplies a row of a panel.
template <class T>
class PanelBlock {
 public:
  /// AVX-512 has 32 registers, and the older instruction sets 16.
  static constexpr int kVectors = sizeof(Lanes<T>) == 64 ? 4 : 2;
  static constexpr int kPanel = kVectors * kLanes<T>;

  /// Reads the block where it is.
  void refer(const Product<T>& product, Range depth, Range columns) {
    depth_ = depth;
    columns_ = columns;
    values_ = product.b + (depth.first * product.n) + columns.first;
    rowStep_ = product.n;
    next_ = {};
    columnStep_ = 1;
  }

  /// Copies the block into `room`, in the order in which it is read.
  void pack(const Product<T>& product, Range depth, Range columns, T* room) {
    refer(product, depth, columns);
    const Index width = std::min<Index>(roundUp(columns.count, kLanes<T>), kPanel);
    for (Index k = 0; k < depth.count; ++k) {
      const T* row = values_ + (k * product.n);
      if (k + 4 < depth.count) prefetch(row + (4 * product.n), std::min<Index>(columns.count, 1024));
      for (Index left = 0; left < columns.count; left += kLanes<T>) {
        T* slot = room + (left / kPanel * kPanel * depth.count) + (k * width) + (left % kPanel);
        Lanes<T>::Map(slot) = Lanes<T>::Map(row + left);
      }
    }
    values_ = room;
    rowStep_ = width;
    columnStep_ = depth.count;
  }

  /// Fetches the block below this one while `rows` rows are multiplied.
  void lookAhead(const Product<T>& product, Index rows) {
    const Index steps = std::min(depth_.count, product.k - depth_.end());
    const Index calls =
        divideUp(rows, kRows) * divideUp(columns_.count, kPanel) * divideUp(depth_.count, kStepsAtOnce);
    next_ = {product.b + (depth_.end() * product.n) + columns_.first, steps,
             columns_.count * Index{sizeof(T)}, product.n * Index{sizeof(T)}, calls};
  }

  /// Adds this block's part of A·B to some rows of C, or with `overwrite` puts it there.
  void multiply(const Product<T>& product, Range rows, bool overwrite) {
    multiplyRows<kRows>(product, rows, overwrite);
  }

 private:
  template <int Rows>
  void multiplyRows(const Product<T>& product, Range rows, bool overwrite) {
    Index top = rows.first;
    for (; top + Rows <= rows.end(); top += Rows) {
      for (Index left = 0; left < columns_.count; left += kPanel)
        multiplyPanel<Rows, kVectors>(product, top, left, overwrite);
    }
    if constexpr (Rows > 1) {
      if (top < rows.end()) multiplyRows<Rows - 1>(product, {top, rows.end() - top}, overwrite);
    }
  }

  template <int Rows, int Vectors>
  void multiplyPanel(const Product<T>& product, Index top, Index left, bool overwrite) {
    if constexpr (Vectors > 1) {
      if (columns_.count - left <= (Vectors - 1) * kLanes<T>)
        return multiplyPanel<Rows, Vectors - 1>(product, top, left, overwrite);
    }
    sumPanel<Rows, Vectors>(product, top, left, overwrite);
  }

  template <int Rows, int Vectors>
  EIGEN_DONT_INLINE void sumPanel(const Product<T>& product, Index top, Index left, bool overwrite) {
    const Index n = product.n;
    const Index k = product.k;
    const Index rowStep = rowStep_;
    const T* a = product.a + (top * k) + depth_.first;
    const T* panel = values_ + (left * columnStep_);
    T* c = product.c + (top * n) + columns_.first + left;
    const T* bias = product.bias == nullptr ? nullptr : product.bias + columns_.first + left;
    const auto lastLanes =
        static_cast<int>(std::min<Index>(columns_.count - left - ((Vectors - 1) * kLanes<T>), kLanes<T>));
    for (int row = 0; row < Rows; ++row) prefetch(c + (row * n), Vectors * kLanes<T>);

    sumProducts<T, Rows, Vectors>(
        depth_.count, [=](int row, Index step) { return a[(row * k) + step]; },
        [=](Index step, Index vector) { return panel + (step * rowStep) + (vector * kLanes<T>); },
        [=](int row, Index vector, Lanes<T> sum) {
          T* target = c + (row * n) + (vector * kLanes<T>);
          if (overwrite && bias != nullptr) sum += Lanes<T>::Map(bias + (vector * kLanes<T>));
          storeLanes(target, sum, vector + 1 < Vectors ? kLanes<T> : lastLanes, overwrite);
        },
        [this] { next_.advance(); });
  }

  Lookahead next_;
  Range depth_;
  Range columns_;
  const T* values_ = nullptr;
  /// How far on a panel's next row lies, and a panel for each column to its left.
  Index rowStep_ = 0;
  Index columnStep_ = 0;
};

}  // namespace breakeven::cpu
