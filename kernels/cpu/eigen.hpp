#pragma once

// Eigen's views of a workload's buffers. This header is compiled once for each level of vector instructions.

#include <Eigen/Core>

#include "kernels/contract/cpu_kernel.hpp"

namespace breakeven::cpu {

/// The elements of T in one vector register.
template <class T>
constexpr int kLanes = std::max<int>(EIGEN_MAX_STATIC_ALIGN_BYTES / sizeof(T), 1);

template <class T>
using Matrix = Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

template <class T>
using Vector = Eigen::Map<Eigen::Array<T, Eigen::Dynamic, 1>>;

template <class T>
Matrix<T> matrixOf(const Plan& plan, const Piece& piece, std::size_t buffer) {
  return {piece.data<T>(buffer), plan.buffers[buffer].rows, plan.buffers[buffer].columns};
}

/// C = A·B, with one tile of C for each member of the team.
template <class T>
void multiply(const Matrix<T>& a, const Matrix<T>& b, Matrix<T> c, const Team& team) {
  // A tile packs its own rows of A and columns of B, so the squarest tiles pack the least.
  int down = 1;
  const auto packed = [&](int parts) {
    return divideUp(c.rows(), parts) + divideUp(c.cols(), team.size() / parts);
  };
  for (int parts = 2; parts <= team.size(); ++parts) {
    if (team.size() % parts == 0 && packed(parts) <= packed(down)) down = parts;
  }
  const Index height = divideUp(c.rows(), down);
  const Index width = roundUp(divideUp(c.cols(), team.size() / down), kLanes<T>);
  const Index across = divideUp(c.cols(), width);
  team.each(static_cast<int>(across * divideUp(c.rows(), height)), [&](int tile) {
    const Index top = tile / across * height;
    const Index left = tile % across * width;
    const Index rows = std::min(height, c.rows() - top);
    const Index columns = std::min(width, c.cols() - left);
    c.block(top, left, rows, columns).noalias() = a.middleRows(top, rows) * b.middleCols(left, columns);
  });
}

}  // namespace breakeven::cpu
