#include <cuda_pipeline_primitives.h>

#include "kernels/cuda/threads.cuh"
#include "kernels/cuda/tiled_product.cuh"
#include "kernels/dense/definition.hpp"

namespace breakeven::dense {
namespace {

using cuda::MatrixProduct;

constexpr int kWarp = 32;
constexpr int kSlices = 32;
constexpr int kNarrowRows = 64;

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
    for (Index k = threadIdx.y; k < p.k; k += kSlices)
      sum += p.a[(row * p.pitchA) + k] * p.b[(k * p.pitchB) + column];
  }
  partial[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || column >= p.n) return;
  for (int slice = 1; slice < kSlices; ++slice) sum += partial[slice][threadIdx.x];
  p.c[(row * p.pitchC) + column] = sum;
}

/// For a large batch through a layer of up to 32 outputs. A block holds all weights and 64 rows of x in
/// shared memory, so x is read once, in one coalesced sweep. Each thread sums 4 outputs of 4 rows.
template <class T>
__global__ void __launch_bounds__(128) narrowLayer(MatrixProduct<T> p, const T* bias) {
  using Pack = cuda::Pack<T>;
  extern __shared__ uint4 shared[];
  const int inputs = static_cast<int>(p.k);
  const int outputs = static_cast<int>(p.n);
  const int packs = inputs / Pack::kCount;
  const int pitch = packs | 1;  // An odd pitch puts neighbouring rows in different banks.
  Pack* x = reinterpret_cast<Pack*>(shared);
  T* weights = reinterpret_cast<T*>(x + (kNarrowRows * pitch));
  const int thread = static_cast<int>(threadIdx.x);
  const int left = thread % 8 * 4;
  for (int i = thread; i < inputs * kWarp; i += 128) {
    weights[i] = i % kWarp < outputs ? p.b[(i / kWarp * outputs) + (i % kWarp)] : T{0};
  }

  for (Index top = Index{blockIdx.x} * kNarrowRows; top < p.m; top += Index{gridDim.x} * kNarrowRows) {
    const int rows = p.m - top < kNarrowRows ? static_cast<int>(p.m - top) : kNarrowRows;
    const Pack* source = reinterpret_cast<const Pack*>(p.a + (top * inputs));
    for (int i = thread; i < kNarrowRows * packs; i += 128) {
      __pipeline_memcpy_async(&x[(i / packs * pitch) + (i % packs)], &source[i < rows * packs ? i : 0],
                              sizeof(Pack));
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();

    T sums[4][4] = {};
    for (int pack = 0; pack < packs; ++pack) {
      Pack values[4];
      for (int r = 0; r < 4; ++r) values[r] = x[(((thread / 8) + (16 * r)) * pitch) + pack];
      for (int k = 0; k < Pack::kCount; ++k) {
        Pack row[4 / Pack::kCount];
        for (int i = 0; i < 4 / Pack::kCount; ++i)
          row[i] = reinterpret_cast<const Pack*>(weights + (((pack * Pack::kCount) + k) * kWarp) + left)[i];
#pragma unroll
        for (int i = 0; i < 16; ++i)
          sums[i / 4][i % 4] += values[i / 4].values[k] * row[i % 4 / Pack::kCount].values[i % Pack::kCount];
      }
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const int row = (thread / 8) + (16 * (i / 4));
      const int column = left + (i % 4);
      if (row < rows && column < outputs)
        p.c[((top + row) * outputs) + column] = sums[i / 4][i % 4] + (bias == nullptr ? T{0} : bias[column]);
    }
    __syncthreads();
  }
}

template <class T>
__global__ void addBias(T* y, const T* bias, Index count, Index outputs) {
  for (Index i = cuda::threadIndex(); i < count; i += cuda::threadCount()) y[i] += bias[i % outputs];
}

template <class T>
void multiply(const cuda::Launcher& gpu, const MatrixProduct<T>& product, const T* bias) {
  const Index groups = divideUp(product.n, kWarp);
  const Index sharedBytes =
      ((product.k * (kNarrowRows + kWarp)) * Index{sizeof(T)}) + (kNarrowRows * Index{16});
  if (groups == 1 && product.m > 4096 && sharedBytes <= 48 * Index{1024} &&
      product.k % cuda::Pack<T>::kCount == 0) {
    const auto blocks =
        static_cast<unsigned>(std::min(divideUp(product.m, kNarrowRows), 5 * Index{gpu.multiprocessors()}));
    return gpu.launch([&] { narrowLayer<<<blocks, 128, sharedBytes, gpu.stream()>>>(product, bias); });
  }
  if (product.m > 1 && product.m * groups > 4 * Index{gpu.multiprocessors()})
    return cuda::launchTiledProduct(gpu, product, bias);
  const dim3 grid{static_cast<unsigned>(groups), static_cast<unsigned>(product.m)};
  gpu.launch([&] { fewRows<<<grid, dim3{kWarp, kSlices}, 0, gpu.stream()>>>(product, bias); });
}

template <class T>
cuda::Kernel kernelOf(const Job& job, cuda::Launcher gpu) {
  const Buffer& weights = job.plan.buffers[kWeights];
  cuda::Blas* blas = wantsBlas(job) ? gpu.blas() : nullptr;
  const bool fused = job.variant == "fused" || (job.variant.empty() && blas == nullptr);
  const cuda::Launch launches = [=, inputs = weights.rows, outputs = weights.columns](const Piece& piece) {
    const MatrixProduct<T> product{piece.data<T>(kX),
                                   piece.data<T>(kWeights),
                                   piece.data<T>(kY),
                                   piece.rows.count,
                                   outputs,
                                   inputs,
                                   inputs,
                                   outputs,
                                   outputs};
    const T* bias = piece.data<T>(kBias);
    if (blas != nullptr) {
      gpu.launch([&] { blas->multiply(product); });
    } else {
      multiply<T>(gpu, product, fused ? bias : nullptr);
    }
    if (fused) return;
    const cuda::Shape shape = cuda::Shape{}.covering(product.m * outputs);
    gpu.launch([&] {
      addBias<<<shape.grid, shape.block, 0, gpu.stream()>>>(product.c, bias, product.m * outputs, outputs);
    });
  };

  if (fused && job.variant.empty() && job.plan.rows <= kLargestGraphed)
    return {"one fused kernel, in a graph", cuda::asGraph(gpu, launches)};
  if (fused) return {"one fused kernel", launches};
  const std::string name = blas != nullptr ? "cuBLAS, then the bias" : "the product, then the bias";
  const BlasUse use = blas != nullptr ? BlasUse::Used : BlasUse::Unused;
  if (job.variant == "graph") return {name + ", in one graph", cuda::asGraph(gpu, launches), use};
  return {name, launches, use};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  return elementOf(job.settings) == Element::F64 ? kernelOf<double>(job, gpu) : kernelOf<float>(job, gpu);
}

}  // namespace
}  // namespace breakeven::dense

BREAKEVEN_GPU_KERNEL(dense, breakeven::dense::kernel);
