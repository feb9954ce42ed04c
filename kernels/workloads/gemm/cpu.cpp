#include "kernels/cpu/product.hpp"
#include "kernels/workloads/gemm/definition.hpp"

namespace breakeven::gemm {
namespace {

/// The textbook's three loops. The innermost walks down a column of B, which no cache or vector unit likes.
template <class T>
void multiplyNaively(const cpu::Matrix<T>& a, const cpu::Matrix<T>& b, cpu::Matrix<T> c, const Team& team) {
  team.deal(c.rows(), 1, [&](Range row) {
    for (Index j = 0; j < c.cols(); ++j) {
      T sum = 0;
      for (Index k = 0; k < a.cols(); ++k) sum += a(row.first, k) * b(k, j);
      c(row.first, j) = sum;
    }
  });
}

CpuKernel kernel(const Job& job) {
  return withPrecision(job.settings, [&]<class T>(T /*precision*/) -> CpuKernel {
    const bool naive = job.variant == "naive";
    return {naive ? "three nested loops" : "a blocked product on Eigen's vectors",
            [plan = job.plan, multiply = naive ? multiplyNaively<T> : cpu::multiply<T>](const Piece& piece,
                                                                                        const Team& team) {
              multiply(cpu::matrixOf<T>(plan, piece, kA), cpu::matrixOf<T>(plan, piece, kB),
                       cpu::matrixOf<T>(plan, piece, kC), team);
            }};
  });
}

}  // namespace
}  // namespace breakeven::gemm

BREAKEVEN_CPU_KERNEL(gemm, breakeven::gemm::kernel);
