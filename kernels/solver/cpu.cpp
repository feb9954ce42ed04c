#include "kernels/cpu/eigen.hpp"
#include "kernels/solver/definition.hpp"

namespace breakeven::solver {
namespace {

/// One step on some rows. If `checks`, it returns whether any cell moved.
bool relax(float* from, float* to, const Steps& steps, Range rows, bool checks) {
  const Index n = steps.n;
  bool moved = false;
  for (Index row = rows.first; row < rows.end(); ++row) {
    const Index start = row * n;
    if (row == 0 || row == n - 1) {
      std::copy_n(from + start, n, to + start);
      continue;
    }
    const auto inner = [&](float* grid, Index shift) {
      return cpu::Vector<float>{grid + start + 1 + shift, n - 2};
    };
    inner(to, 0) = ((inner(from, -1) + inner(from, 1)) + (inner(from, -n) + inner(from, n))) * 0.25F;
    to[start] = from[start];
    to[start + n - 1] = from[start + n - 1];
    if (checks) moved |= (inner(to, 0) - inner(from, 0)).abs().maxCoeff() >= steps.tolerance;
  }
  return moved;
}

CpuKernel kernel(const Job& job) {
  return {
      "Eigen", [steps = Steps{job.settings}](const Piece& piece, const Team& team) {
        for (Index step = 0; step < steps.count; ++step) {
          std::atomic<bool> moved = false;
          team.checkpoint();
          team.split(steps.n, 1, [&](Range rows) {
            if (relax(steps.source(piece, step), steps.target(piece, step), steps, rows, steps.checks(step)))
              moved = true;
          });
          if (steps.checks(step) && !moved && steps.n > 2) return;
        }
      }};
}

}  // namespace
}  // namespace breakeven::solver

BREAKEVEN_CPU_KERNEL(solver, breakeven::solver::kernel);
