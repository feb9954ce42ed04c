#include "kernels/cuda/own_kernel.hpp"
#include "kernels/cuda/threads.cuh"
#include "kernels/cuda/tiled_product.cuh"
#include "kernels/gemm/definition.hpp"

namespace breakeven::gemm {
namespace {

using cuda::MatrixProduct;

/// One thread for each element of C. If neighbouring threads take neighbouring columns, their loads from B
/// coalesce. If they take neighbouring rows, each load from A is a memory transaction of its own.
template <class T>
__global__ void naiveProduct(MatrixProduct<T> p, bool coalesced) {
  for (Index i = cuda::threadIndex(); i < p.m * p.n; i += cuda::threadCount()) {
    const Index row = coalesced ? i / p.n : i % p.m;
    const Index column = coalesced ? i % p.n : i / p.m;
    T sum = 0;
    for (Index k = 0; k < p.k; ++k) sum += p.a[(row * p.pitchA) + k] * p.b[(k * p.pitchB) + column];
    p.c[(row * p.pitchC) + column] = sum;
  }
}

template <class T>
cuda::Kernel kernelOf(const Job& job, cuda::Launcher gpu) {
  const auto productOf = [k = job.plan.buffers[kA].columns](const Piece& piece) {
    return MatrixProduct<T>{piece.data<T>(kA), piece.data<T>(kB),   piece.data<T>(kC),
                            piece.rows.count,  piece.columns.count, k,
                            piece.pitch(kA),   piece.pitch(kB),     piece.pitch(kC)};
  };
  if (job.variant == "naive" || job.variant == "uncoalesced") {
    return {job.variant + " kernel", [=, coalesced = job.variant == "naive"](const Piece& piece) {
              const cuda::Shape shape = cuda::Shape{}.covering(piece.rows.count * piece.columns.count);
              gpu.launch([&] {
                naiveProduct<<<shape.grid, shape.block, 0, gpu.stream()>>>(productOf(piece), coalesced);
              });
            }};
  }
  const bool tf32 = chosen(job.settings, "tf32", "on") && std::is_same_v<T, float>;
  const bool wantsBlas = job.variant.empty() && !tooSmallForBlas(job);
  if (cuda::Blas* blas = wantsBlas ? gpu.blas() : nullptr) {
    return {tf32 ? "cuBLAS, TF32" : "cuBLAS",
            [=](const Piece& piece) { gpu.launch([&] { blas->multiply(productOf(piece), tf32); }); },
            tf32 ? BlasUse::Tf32 : BlasUse::Used};
  }
  if (tf32 && wantsBlas)
    throw Unavailable{"TF32 needs cuBLAS, which is not installed; it comes with the CUDA toolkit"};
  return {wantsBlas ? "tiled kernel, no cuBLAS" : "tiled kernel",
          [=](const Piece& piece) { cuda::launchTiledProduct(gpu, productOf(piece)); },
          wantsBlas ? BlasUse::Missing : BlasUse::Unused};
}

cuda::Kernel ownKernel(const Job& job, cuda::Launcher gpu) {
  const Index k = job.plan.buffers[kA].columns;
  // Every piece's matrices are packed, so the kernel needs no pitches.
  return {gpu.own().describe(job, {job.plan.rows, job.plan.columns, k}), [=](const Piece& piece) {
            const Index m = piece.rows.count;
            const Index n = piece.columns.count;
            gpu.own().launch(gpu, {m, n, k}, piece.data<float>(kA), piece.data<float>(kB),
                             piece.data<float>(kC), static_cast<int>(m), static_cast<int>(n),
                             static_cast<int>(k));
          }};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  if (job.variant == kOwnVariant) return ownKernel(job, gpu);
  return elementOf(job.settings) == Element::F64 ? kernelOf<double>(job, gpu) : kernelOf<float>(job, gpu);
}

}  // namespace
}  // namespace breakeven::gemm

BREAKEVEN_GPU_KERNEL(gemm, breakeven::gemm::kernel);
