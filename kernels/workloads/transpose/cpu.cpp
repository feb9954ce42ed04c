#include "core/base/units.hpp"
#include "kernels/cpu/eigen.hpp"
#include "kernels/workloads/transpose/definition.hpp"

namespace breakeven::transpose {
namespace {

template <class T>
using Matrix =
    Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>, 0, Eigen::OuterStride<>>;

template <class T>
Matrix<T> tileOf(Matrix<T> whole, Range rows, Range columns) {
  return {&whole(rows.first, columns.first), rows.count, columns.count,
          Eigen::OuterStride<>{whole.outerStride()}};
}

/// Squares of one vector register a side are turned in the registers, and what they leave element by element.
template <bool FetchesAhead, class T>
void turn(const Matrix<T>& in, Matrix<T> out) {
  constexpr int kEdge = cpu::kLanes<T>;
  const Index bottom = in.rows() - (in.rows() % kEdge);
  const Index right = in.cols() - (in.cols() % kEdge);
  for (Index row = 0; row < bottom; row += kEdge) {
    const bool fetches = FetchesAhead && row + kEdge < bottom;
    for (Index column = 0; column < right; column += kEdge) {
      for (int i = 0; fetches && i < kEdge; ++i) cpu::prefetch(&in.coeffRef(row + kEdge + i, column), 1);
      Eigen::Matrix<T, kEdge, kEdge, Eigen::RowMajor> square = in.template block<kEdge, kEdge>(row, column);
      square.transposeInPlace();
      out.template block<kEdge, kEdge>(column, row) = square;
    }
  }
  for (Index row = bottom; row < in.rows(); ++row) {
    for (Index column = 0; column < right; ++column) out(column, row) = in(row, column);
  }
  for (Index column = right; column < in.cols(); ++column) {
    for (Index row = 0; row < in.rows(); ++row) out(column, row) = in(row, column);
  }
}

/// Memory is fast only in long runs, so a large tile is turned into the core's cache, and leaves it row by
/// row.
template <class T>
void turnThroughCache(const Matrix<T>& in, Matrix<T> out) {
  // The padding keeps the rows out of each other's sets in the cache.
  const Index pitch = roundUp(out.cols(), 2 * cpu::kLanes<T>) + cpu::kLanes<T>;
  T* room = cpu::threadsMemory<T, Matrix<T>>(out.rows() * pitch);
  const Matrix<T> turned{room, out.rows(), out.cols(), Eigen::OuterStride<>{pitch}};
  turn<true>(in, turned);
  for (Index row = 0; row < out.rows(); ++row) {
    if (row + 2 < out.rows()) cpu::prefetch(&out(row + 2, 0), out.cols());
    out.row(row) = turned.row(row);
  }
}

template <class T>
void transposeAll(const Matrix<T>& in, const Matrix<T>& out, const Team& team) {
  constexpr Index kSmallEdge = 64;
  constexpr Index kLargeEdge = 256;
  constexpr Index kCachedBytes = kMiB;
  const Index bytesOfCore = in.size() * Index{sizeof(T)} / team.size();
  const bool throughCache = bytesOfCore > kCachedBytes && in.rows() >= kSmallEdge;
  const Index width = throughCache ? kLargeEdge : kSmallEdge;
  const Index height = throughCache ? kLargeEdge * 4 / Index{sizeof(T)} : kSmallEdge;
  const Index down = divideUp(in.rows(), height);
  // The tiles follow each other along the rows of the result.
  team.share(down * divideUp(in.cols(), width), 1, throughCache ? 1 : 8, [&](Range tiles) {
    for (Index tile = tiles.first; tile < tiles.end(); ++tile) {
      const Index top = tile % down * height;
      const Index left = tile / down * width;
      const Range rows{top, std::min(height, in.rows() - top)};
      const Range columns{left, std::min(width, in.cols() - left)};
      if (throughCache) {
        turnThroughCache(tileOf(in, rows, columns), tileOf(out, columns, rows));
      } else {
        turn<false>(tileOf(in, rows, columns), tileOf(out, columns, rows));
      }
    }
  });
}

CpuKernel kernel(const Job& job) {
  return withPrecision(job.settings, [&]<class T>(T /*precision*/) -> CpuKernel {
    const Buffer& shape = job.plan.buffers[kIn];
    return {"tiles turned in Eigen's vectors",
            [rows = shape.rows, columns = shape.columns](const Piece& piece, const Team& team) {
              transposeAll<T>({piece.data<T>(kIn), rows, columns, Eigen::OuterStride<>{columns}},
                              {piece.data<T>(kOut), columns, rows, Eigen::OuterStride<>{rows}}, team);
            }};
  });
}

}  // namespace
}  // namespace breakeven::transpose

BREAKEVEN_CPU_KERNEL(transpose, breakeven::transpose::kernel);
