#pragma once

// C = A·B on a team. Eigen's kernels do the arithmetic; this decides who does which part.

#include <memory>

#include "core/model/units.hpp"
#include "kernels/cpu/eigen.hpp"

namespace breakeven::cpu {

/// C cut into about `parts` tiles. A tile packs its own rows of A and columns of B, so the squarest pack the
/// least.
struct Tiles {
  Tiles(Index allRows, Index allColumns, int parts, Index lanes) : rows{allRows}, columns{allColumns} {
    int down = 1;
    const auto packed = [&](int count) { return divideUp(rows, count) + divideUp(columns, parts / count); };
    for (int count = 2; count <= parts; ++count) {
      if (parts % count == 0 && packed(count) <= packed(down)) down = count;
    }
    height = divideUp(rows, down);
    width = roundUp(divideUp(columns, parts / down), lanes);
    across = divideUp(columns, width);
  }

  [[nodiscard]] int count() const { return static_cast<int>(across * divideUp(rows, height)); }
  [[nodiscard]] Range rowsOf(Index tile) const {
    return {tile / across * height, std::min(height, rows - (tile / across * height))};
  }
  [[nodiscard]] Range columnsOf(Index tile) const {
    return {tile % across * width, std::min(width, columns - (tile % across * width))};
  }

  Index rows, columns, height = 0, width = 0, across = 0;
};

/// A tile whose columns of B are packed once, so that any thread can take a strip of its rows. Eigen's
/// kernels are column-major, so they see the transposes: Cᵀ = Bᵀ·Aᵀ.
template <class T>
class alignas(128) SharedTile {
 public:
  using Buffer = Eigen::Array<T, Eigen::Dynamic, 1>;
  static constexpr Index kStrip = 32;

  void pack(const Matrix<T>& b, Range rows, Range columns) {
    rows_ = rows;
    columns_ = columns;
    depth_ = roundUp(divideUp(b.rows(), divideUp(b.rows(), kDeepest)), kLanes<T>);
    packed_.resize(columns.count * b.rows());
    Eigen::internal::gemm_pack_lhs<T, Eigen::Index, Input, Traits::mr, Traits::LhsProgress,
                                   typename Traits::LhsPacket4Packing, Eigen::ColMajor>
        packer;
    for (Index k = 0; k < b.rows(); k += depth_) {
      packer(&packed_[k * columns.count], Input{b.data(), b.cols()}.getSubMapper(columns.first, k),
             std::min(depth_, b.rows() - k), columns.count);
    }
    next_ = 0;
  }

  /// Computes strips until none is left. A tile that is not packed yet has none.
  void work(const Matrix<T>& a, Matrix<T>& c) {
    alignas(EIGEN_MAX_ALIGN_BYTES) T strip[kStrip * kDeepest];
    Eigen::internal::gemm_pack_rhs<T, Eigen::Index, Input, Traits::nr, Eigen::ColMajor> packer;
    Eigen::internal::gebp_kernel<T, T, Eigen::Index, Output, Traits::mr, Traits::nr, false, false> kernel;
    while (next_ >= 0 && next_ < rows_.count) {
      const Index top = rows_.first + next_.fetch_add(kStrip);
      const Index count = std::min(kStrip, rows_.end() - top);
      if (count <= 0) return;
      c.block(top, columns_.first, count, columns_.count).setZero();
      for (Index k = 0; k < a.cols(); k += depth_) {
        const Index depth = std::min(depth_, a.cols() - k);
        packer(strip, Input{a.data(), a.cols()}.getSubMapper(k, top), depth, count);
        kernel(Output{c.data(), c.cols()}.getSubMapper(columns_.first, top), &packed_[k * columns_.count],
               strip, columns_.count, depth, count, T{1});
      }
    }
  }

 private:
  using Traits = Eigen::internal::gebp_traits<T, T>;
  using Input = Eigen::internal::const_blas_data_mapper<T, Eigen::Index, Eigen::ColMajor>;
  using Output = Eigen::internal::blas_data_mapper<T, Eigen::Index, Eigen::ColMajor>;
  static constexpr Index kDeepest = 1024 / sizeof(T);

  Range rows_;
  Range columns_;
  Index depth_ = 0;
  Buffer packed_;
  std::atomic<Index> next_ = -1;
};

/// Cores differ in speed, by design or because a neighbour shares them, so whoever is free takes over work.
template <class T>
void multiply(const Matrix<T>& a, const Matrix<T>& b, Matrix<T> c, const Team& team) {
  const Tiles own{c.rows(), c.cols(), team.size(), kLanes<T>};
  const auto whole = [&](const Tiles& tiles, Index tile) {
    const auto [top, rows] = tiles.rowsOf(tile);
    const auto [left, columns] = tiles.columnsOf(tile);
    c.block(top, left, rows, columns).noalias() = a.middleRows(top, rows) * b.middleCols(left, columns);
  };
  static const bool fixed = std::getenv("BREAKEVEN_FIXED") != nullptr;
  const bool cached = own.width * b.rows() * Index{sizeof(T)} <= 3 * kMiB / 2;
  if (fixed || team.size() == 1 || own.height < 3 * SharedTile<T>::kStrip || own.width < 64 ||
      (!cached && std::min(own.height, own.width) < 1536)) {
    team.each(own.count(), [&](int tile) { whole(own, tile); });
  } else if (cached) {
    std::vector<SharedTile<T>> tiles(static_cast<std::size_t>(own.count()));
    team.each(own.count(), [&](int tile) {
      tiles[tile].pack(b, own.rowsOf(tile), own.columnsOf(tile));
      for (int other = 0; other < own.count(); ++other) tiles[(tile + other) % own.count()].work(a, c);
    });
  } else {
    const Tiles dealt{c.rows(), c.cols(), 4 * team.size(), kLanes<T>};
    team.deal(dealt.count(), 1, [&](Range tile) { whole(dealt, tile.first); });
  }
}

}  // namespace breakeven::cpu
