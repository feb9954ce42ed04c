#include "kernels/cpu/product.hpp"
#include "kernels/cpu/sums.hpp"
#include "kernels/workloads/dense/definition.hpp"

namespace breakeven::dense {
namespace {

template <class T>
struct Layer {
  cpu::Matrix<T> x;
  cpu::Matrix<T> weights;
  cpu::Matrix<T> bias;
  cpu::Matrix<T> y;
};

/// `Rows` rows of y, two vectors of outputs at a time. Small weights stay in the cache, so this skips the
/// packing that a general product starts with.
template <class T, int Rows, int Chains>
void applyRows(Layer<T>& layer, Index top) {
  using Lanes = cpu::Lanes<T>;
  constexpr Index kLanes = cpu::kLanes<T>;
  const Index inputs = layer.x.cols();
  const Index outputs = layer.y.cols();
  const T* x = &layer.x(top, 0);
  for (Index start = 0; start < outputs; start += 2 * kLanes) {
    // At the end of a row the vectors overlap, and some outputs are computed twice.
    const std::array at{std::min(start, outputs - kLanes), std::min(start + kLanes, outputs - kLanes)};
    cpu::sumProducts<T, Rows, 2, Chains>(
        inputs, [&](Index row, Index input) { return x[(row * inputs) + input]; },
        [&](Index input, int vector) { return &layer.weights(input, at[vector]); },
        [&](int row, int vector, const Lanes& sum) {
          Lanes::Map(&layer.y(top + row, at[vector])) = sum + Lanes::Map(&layer.bias(0, at[vector]));
        });
  }
}

template <class T>
void apply(Layer<T> layer, const Team& team) {
  using cpu::kRows;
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
    return {"a blocked product on Eigen's vectors", [plan = job.plan](const Piece& piece, const Team& team) {
              const auto matrix = [&](std::size_t buffer) { return cpu::matrixOf<T>(plan, piece, buffer); };
              apply<T>({matrix(kX), matrix(kWeights), matrix(kBias), matrix(kY)}, team);
            }};
  });
}

}  // namespace
}  // namespace breakeven::dense

BREAKEVEN_CPU_KERNEL(dense, breakeven::dense::kernel);
