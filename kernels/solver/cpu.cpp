#include "kernels/cpu/eigen.hpp"
#include "kernels/solver/definition.hpp"

namespace breakeven::solver {
namespace {

/// One step on some rows. If `checks`, it returns whether any cell moved.
bool relax(float* from, float* to, const Steps& steps, Range rows, bool checks) {
  const Index n = steps.n;
  if (rows.first == 0) std::copy_n(from, n, to);
  if (rows.end() == n) std::copy_n(from + ((n - 1) * n), n, to + ((n - 1) * n));
  bool moved = false;
  // Short rows would be mostly loose ends, so a few are taken as one vector, and their fixed sides put back.
  const Index end = std::min(rows.end(), n - 1);
  const Index together = divideUp(2048, n);
  for (Index top = std::max<Index>(rows.first, 1); top < end; top += together) {
    const Index bottom = std::min(top + together, end);
    const auto cells = [&](float* grid, Index shift) {
      return cpu::Vector<float>{grid + (top * n) + shift, (bottom - top) * n};
    };
    cells(to, 0) = ((cells(from, -1) + cells(from, 1)) + (cells(from, -n) + cells(from, n))) * 0.25F;
    for (Index start = top * n; start < bottom * n; start += n) {
      to[start] = from[start];
      to[start + n - 1] = from[start + n - 1];
    }
    if (checks) moved |= (cells(to, 0) - cells(from, 0)).abs().maxCoeff() >= steps.tolerance;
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
