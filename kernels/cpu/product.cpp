#include "kernels/cpu/product.hpp"

#include <cmath>
#include <utility>

#include "core/base/units.hpp"
#include "kernels/contract/shares.hpp"
#include "kernels/cpu/packed_block.hpp"

namespace breakeven::cpu {
namespace {

/// `down` tiles make a strip of C, and `across` strips lie side by side.
struct Tiles {
  int down = 1;
  int across = 1;

  /// A tile reads its own rows of A and columns of B, so the squarest tiles read the least.
  Tiles(Index rows, Index columns, int count) {
    const auto read = [&](int parts) { return divideUp(rows, parts) + divideUp(columns, count / parts); };
    for (int parts = 2; parts <= count; ++parts) {
      if (count % parts == 0 && read(parts) < read(down)) down = parts;
    }
    across = count / down;
  }
};

/// The part of `count` that starts at `first`, and is at most `most` long.
inline Range partOf(Index count, Index first, Index most) { return {first, std::min(most, count - first)}; }

/// Small and thin tiles cannot repay packing B, and Eigen has special cases for them.
template <class T>
void multiplyThin(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& c, Tiles tiles, const Team& team) {
  // Reading a large B once for each of this many rows is quicker than packing it.
  constexpr Index kFewRows = 3;
  const Index height = divideUp(c.rows(), tiles.down);
  const Index width = roundUp(divideUp(c.cols(), tiles.across), kLanes<T>);
  const Index across = divideUp(c.cols(), width);
  team.each(static_cast<int>(across * divideUp(c.rows(), height)), [&](int tile) {
    const auto [top, rows] = partOf(c.rows(), tile / across * height, height);
    const auto [left, columns] = partOf(c.cols(), tile % across * width, width);
    if (rows > kFewRows || b.size() < 4096) {
      c.block(top, left, rows, columns).noalias() = a.middleRows(top, rows) * b.middleCols(left, columns);
      return;
    }
    for (Index row = top; row < top + rows; ++row)
      c.row(row).segment(left, columns).noalias() = a.row(row) * b.middleCols(left, columns);
  });
}

/// Adds the part of A·B that lies in `depth` to strips of `width` columns, from column `left` on.
template <class T>
void multiplyStrips(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& c, Tiles tiles, Index left,
                    Index width, Range depth, const Team& team) {
  // Packing another strip's block of B takes about as long as this many blocks of rows.
  constexpr Index kPacking = 8;
  const Index blocks = divideUp(c.rows(), Index{tiles.down} * kRows);
  const int members =
      tiles.down * static_cast<int>(std::min<Index>(tiles.across, divideUp(c.cols() - left, width)));
  Shares shares{members, blocks};
  team.each(members, [&](int member) {
    thread_local PackedBlock<T> packed;
    int strip = -1;
    const auto pays = [&](int owner, Index blocksLeft) {
      return owner / tiles.down == strip || blocksLeft >= kPacking;
    };
    shares.work(member, pays, [&](int owner, Index block) {
      const Range rows = partOf(c.rows(), ((owner % tiles.down * blocks) + block) * kRows, kRows);
      if (rows.count <= 0) return;
      if (const int wanted = owner / tiles.down; std::exchange(strip, wanted) != wanted)
        packed.pack(b, depth, partOf(c.cols(), left + (strip * width), width));
      packed.multiply(a, c, rows);
    });
  });
}

}  // namespace

template <class T>
void multiply(const Matrix<T>& a, const Matrix<T>& b, Matrix<T> c, const Team& team) {
  const Tiles tiles{c.rows(), c.cols(), team.size()};
  if (c.rows() < Index{4} * kRows * tiles.down || c.cols() < kLanes<T> || c.size() * a.cols() < 100'000)
    return multiplyThin(a, b, c, tiles, team);

  // A member's block of B is about square, and fills half of its L2 cache.
  const Index room = std::clamp<Index>(Eigen::l2CacheSize() / 2, 256 * kKiB, kMiB) / Index{sizeof(T)};
  const auto evenly = [](Index count, Index most) { return divideUp(count, divideUp(count, most)); };
  for (Index left = 0, width = 0; left < c.cols(); left += tiles.across * width) {
    width = roundUp(evenly(divideUp(c.cols() - left, tiles.across), std::lround(std::sqrt(room))), kLanes<T>);
    const Index depth = evenly(a.cols(), room / roundUp(width, PackedBlock<T>::kPanel));
    for (Index k = 0; k < a.cols(); k += depth) {
      team.checkpoint();
      multiplyStrips(a, b, c, tiles, left, width, partOf(a.cols(), k, depth), team);
    }
  }
}

template void multiply(const Matrix<float>&, const Matrix<float>&, Matrix<float>, const Team&);
template void multiply(const Matrix<double>&, const Matrix<double>&, Matrix<double>, const Team&);

}  // namespace breakeven::cpu
