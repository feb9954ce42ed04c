// How one thread goes through B, a block at a time.
#pragma once

#include "core/base/units.hpp"
#include "kernels/cpu/column_block.hpp"
#include "kernels/cpu/panel_block.hpp"

namespace breakeven::cpu {

/// For up to this many rows of C, reading B where it is is quicker than packing it.
constexpr Index kFewRows = Index{6} * kRows;
/// From this many on, the time that B takes to come from memory no longer matters.
constexpr Index kManyRows = Index{16} * kRows;

/// The part of `whole` that starts at `first`, and is at most `most` long.
inline Range partOf(Range whole, Index first, Index most) {
  return {first, std::min(most, whole.end() - first)};
}

template <class T>
class Blocks {
 public:
  /// For a part of the product that has this many rows, columns and steps in depth.
  Blocks(const Product<T>& product, Index rows, Index columns, Index steps) : product_{product}, rows_{rows} {
    if (rows <= kFewRows) {
      // A block is 128 KiB of a few rows, since a prefetcher follows only so many at once, unless they lie
      // end to end.
      const Index fewSteps = rows <= kRows ? 16 : 32;
      width = evenly(columns, kSmallBlock / fewSteps);
      depth = steps * product.n <= kSmallBlock / 4 ? steps : std::max(fewSteps, kSmallBlock / 4 / product.n);
    } else {
      // A block is about square. For many rows it fills half of the L2 cache.
      static const Index large = std::clamp<Index>(Eigen::l2CacheSize() / 2, 256 * kKiB, kMiB) / kBytes;
      const Index room = rows < kManyRows ? kSmallBlock : large;
      way_ = prefersDots(product.n, steps) ? Way::Columns : Way::Packed;
      width = evenly(columns, std::max<Index>(std::lround(std::sqrt(room)), room / steps));
      depth = evenly(steps, std::clamp<Index>(room / roundUp(width, PanelBlock<T>::kPanel), 1, 2048));
      if (way_ == Way::Columns) depth = evenly(steps, kSmallBlock / product.n);
    }
    width = roundUp(width, kLanes<T>);
  }

  void take(Range steps, Range columns) {
    if (way_ == Way::InPlace) return panels_.refer(product_, steps, columns);
    const Index padded = way_ == Way::Columns ? columns.count : roundUp(columns.count, PanelBlock<T>::kPanel);
    const Index size = roundUp(steps.count, kLanes<T>) * padded;
    T* room = threadsMemory<T, Blocks>(size);
    if (way_ == Way::Columns) return columns_.pack(product_, steps, columns, room);
    panels_.pack(product_, steps, columns, room);
  }

  /// Says that the block below comes next. With a single pass over a block, the prefetcher is better alone.
  void expectNext() {
    if (way_ != Way::Columns && rows_ > kRows && rows_ < kManyRows) panels_.lookAhead(product_, rows_);
  }

  /// As that of a PanelBlock.
  void multiply(Range rows, bool overwrite) {
    if (way_ == Way::Columns) return columns_.multiply(product_, rows, overwrite);
    panels_.multiply(product_, rows, overwrite);
  }

  Index width = 0;
  Index depth = 0;

 private:
  enum class Way : std::uint8_t { InPlace, Packed, Columns };
  static constexpr Index kBytes = sizeof(T);
  static constexpr Index kSmallBlock = 128 * kKiB / kBytes;

  /// The length of the fewest equal parts of at most `most`.
  static Index evenly(Index count, Index most) {
    return count <= most ? count : divideUp(count, divideUp(count, most));
  }

  /// Adding up a dot product's lanes takes as long as some eight multiplications.
  static bool prefersDots(Index n, Index steps) {
    return steps >= kLanes<T> && n < kLanes<T> && n * (divideUp(steps, kLanes<T>) + 8) < steps;
  }

  const Product<T>& product_;
  Index rows_;
  Way way_ = Way::InPlace;
  PanelBlock<T> panels_;
  ColumnBlock<T> columns_;
};

}  // namespace breakeven::cpu
