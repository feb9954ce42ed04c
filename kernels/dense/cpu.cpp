#include "kernels/cpu/eigen.hpp"
#include "kernels/dense/definition.hpp"

namespace breakeven::dense {
namespace {

template <class T>
struct Layer {
  cpu::Matrix<T> x;
  cpu::Matrix<T> weights;
  cpu::Matrix<T> bias;
  cpu::Matrix<T> y;
};

/// Sums `Rows` rows of y in registers, two vectors of outputs at a time. Small weights stay in the cache,
/// so this skips the packing that a general product starts with. One row alone is summed in `Chains` parts,
/// since each addition waits for the one before.
template <class T, int Rows, int Chains>
void applyRows(Layer<T>& layer, Index top) {
  constexpr int kLanes = cpu::kLanes<T>;
  using Lanes = Eigen::Array<T, kLanes, 1>;
  const auto at = [](auto* values) { return Lanes::Map(values); };
  const Index inputs = layer.x.cols();
  const Index outputs = layer.y.cols();
  const T* x = &layer.x(top, 0);
  for (Index start = 0; start < outputs; start += 2 * Index{kLanes}) {
    // At the end of a row the vectors overlap, and some outputs are computed twice.
    const Index first = std::min(start, outputs - kLanes);
    const Index second = std::min(start + kLanes, outputs - kLanes);
    std::array<Lanes, std::size_t{Rows} * Chains> left;
    std::array<Lanes, std::size_t{Rows} * Chains> right;
    left.fill(Lanes::Zero());
    right.fill(Lanes::Zero());
    const auto step = [&](Index input, int chain) {
      const Lanes leftWeights = at(&layer.weights(input, first));
      const Lanes rightWeights = at(&layer.weights(input, second));
#pragma GCC unroll 8
      for (int row = 0; row < Rows; ++row) {
        left[(row * Chains) + chain] += leftWeights * x[(row * inputs) + input];
        right[(row * Chains) + chain] += rightWeights * x[(row * inputs) + input];
      }
    };
    Index input = 0;
    for (; input + Chains <= inputs; input += Chains) {
#pragma GCC unroll 4
      for (int chain = 0; chain < Chains; ++chain) step(input + chain, chain);
    }
    for (; input < inputs; ++input) step(input, 0);
#pragma GCC unroll 8
    for (int row = 0; row < Rows; ++row) {
      Lanes leftSum = at(&layer.bias(0, first));
      Lanes rightSum = at(&layer.bias(0, second));
#pragma GCC unroll 4
      for (int chain = 0; chain < Chains; ++chain) {
        leftSum += left[(row * Chains) + chain];
        rightSum += right[(row * Chains) + chain];
      }
      at(&layer.y(top + row, first)) = leftSum;
      at(&layer.y(top + row, second)) = rightSum;
    }
  }
}

template <class T>
void apply(Layer<T> layer, const Team& team) {
  constexpr int kRows = 6;
  if (layer.y.cols() < cpu::kLanes<T> || layer.weights.size() > 64 * 1024) {
    cpu::multiply(layer.x, layer.weights, layer.y, team);
    team.split(layer.y.rows(), 64, [&](Range rows) {
      layer.y.middleRows(rows.first, rows.count).rowwise() += layer.bias.row(0);
    });
    return;
  }
  team.split(layer.y.rows(), kRows, [&](Range rows) {
    Index row = rows.first;
    for (; row + kRows <= rows.end(); row += kRows) applyRows<T, kRows, 1>(layer, row);
    for (; row < rows.end(); ++row) applyRows<T, 1, 4>(layer, row);
  });
}

CpuKernel kernel(const Job& job) {
  return withPrecision(job.settings, [&]<class T>(T /*precision*/) -> CpuKernel {
    return {"Eigen", [plan = job.plan](const Piece& piece, const Team& team) {
              const auto matrix = [&](std::size_t buffer) { return cpu::matrixOf<T>(plan, piece, buffer); };
              apply<T>({matrix(kX), matrix(kWeights), matrix(kBias), matrix(kY)}, team);
            }};
  });
}

}  // namespace
}  // namespace breakeven::dense

BREAKEVEN_CPU_KERNEL(dense, breakeven::dense::kernel);
