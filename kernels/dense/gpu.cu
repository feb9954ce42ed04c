#include "kernels/cuda/threads.cuh"
#include "kernels/cuda/tiled_product.cuh"
#include "kernels/dense/definition.hpp"

namespace breakeven::dense {
namespace {

using cuda::MatrixProduct;

constexpr int kWarp = 32;
constexpr int kSlices = 32;

/// For a small batch, where latency is everything: a block takes 32 outputs of one row, and its warps
/// share out the inputs, so that all loads are in flight at once.
template <class T>
__global__ void __launch_bounds__(kWarp* kSlices) fewRows(MatrixProduct<T> p, const T* bias) {
  __shared__ T partial[kSlices][kWarp];
  const Index row = blockIdx.y;
  const Index column = (Index{blockIdx.x} * kWarp) + threadIdx.x;
  T sum = 0;
  if (column < p.n) {
    if (bias != nullptr && threadIdx.y == kSlices - 1) sum = bias[column];
#pragma unroll 4
    for (Index k = threadIdx.y; k < p.k; k += kSlices) sum += p.a[(row * p.pitchA) + k] * p.b[(k * p.pitchB) + column];
  }
  partial[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || column >= p.n) return;
  for (int slice = 1; slice < kSlices; ++slice) sum += partial[slice][threadIdx.x];
  p.c[(row * p.pitchC) + column] = sum;
}

template <class T>
__global__ void addBias(T* y, const T* bias, Index count, Index outputs) {
  for (Index i = cuda::threadIndex(); i < count; i += cuda::threadCount()) y[i] += bias[i % outputs];
}

template <class T>
void multiply(const cuda::Launcher& gpu, const MatrixProduct<T>& product, const T* bias) {
  const Index groups = divideUp(product.n, kWarp);
  if (product.m > 1 && product.m * groups > 4 * Index{gpu.multiprocessors()}) return cuda::launchTiledProduct(gpu, product, bias);
  const dim3 grid{static_cast<unsigned>(groups), static_cast<unsigned>(product.m)};
  gpu.launch([&] { fewRows<<<grid, dim3{kWarp, kSlices}, 0, gpu.stream()>>>(product, bias); });
}

template <class T>
cuda::Kernel kernelOf(const Job& job, cuda::Launcher gpu) {
  const Buffer& weights = job.plan.buffers[kWeights];
  // For a wide layer, cuBLAS gains more than a second launch costs.
  cuda::Blas* blas = weights.columns > 64 && job.plan.operations > 1e8 && job.variant != "fused" ? gpu.blas() : nullptr;
  const bool fused = job.variant == "fused" || (job.variant.empty() && blas == nullptr);
  const cuda::Launch launches = [=, inputs = weights.rows, outputs = weights.columns](const Piece& piece) {
    const MatrixProduct<T> product{piece.data<T>(kX), piece.data<T>(kWeights), piece.data<T>(kY), piece.rows.count, outputs, inputs,
                                   inputs, outputs, outputs};
    const T* bias = piece.data<T>(kBias);
    if (blas != nullptr) {
      gpu.launch([&] { blas->multiply(product); });
    } else {
      multiply<T>(gpu, product, fused ? bias : nullptr);
    }
    if (fused) return;
    const cuda::Shape shape = cuda::Shape{}.covering(product.m * outputs);
    gpu.launch([&] { addBias<<<shape.grid, shape.block, 0, gpu.stream()>>>(product.c, bias, product.m * outputs, outputs); });
  };
  if (fused) return {"one fused kernel", launches};
  const std::string name = blas != nullptr ? "cuBLAS, then the bias" : "the product, then the bias";
  if (job.variant == "graph") return {name + ", in one graph", cuda::asGraph(gpu, launches)};
  return {name, launches};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  return elementOf(job.settings) == Element::F64 ? kernelOf<double>(job, gpu) : kernelOf<float>(job, gpu);
}

}  // namespace
}  // namespace breakeven::dense

BREAKEVEN_GPU_KERNEL(dense, breakeven::dense::kernel);
