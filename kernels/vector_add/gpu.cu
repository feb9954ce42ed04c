#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/own_kernel.hpp"
#include "kernels/cuda/threads.cuh"
#include "kernels/vector_add/definition.hpp"

namespace breakeven::vector_add {
namespace {

using cuda::Pack;
using cuda::threadCount;
using cuda::threadIndex;

template <class T, int Count>
__device__ void addTo(T (&y)[Count], T (&x)[Count], Extra extra) {
#pragma unroll 8
  for (int step = 0; step < extra.steps; ++step) {
    for (T& t : x) t = (t * T{kScale}) + T{kShift};
  }
  for (int i = 0; i < Count; ++i) y[i] += extra.scales ? x[i] * T{kScale} : x[i];
}

template <class T>
__device__ void addOne(const T* x, T* y, Index i, Extra extra) {
  T term[] = {x[i]};
  T sum[] = {y[i]};
  addTo(sum, term, extra);
  y[i] = sum[0];
}

/// Each thread moves 16 bytes at a time, and neighbouring threads touch neighbouring memory.
template <class T>
__global__ void add(const T* __restrict__ x, T* __restrict__ y, Index n, Extra extra) {
  const Index packs = n / Pack<T>::kCount;
  for (Index i = threadIndex(); i < packs; i += threadCount()) {
    Pack<T> terms = reinterpret_cast<const Pack<T>*>(x)[i];
    Pack<T> sums = reinterpret_cast<const Pack<T>*>(y)[i];
    addTo(sums.values, terms.values, extra);
    reinterpret_cast<Pack<T>*>(y)[i] = sums;
  }
  for (Index i = (packs * Pack<T>::kCount) + threadIndex(); i < n; i += threadCount()) addOne(x, y, i, extra);
}

/// Neighbouring threads are `stride` elements apart, so the array is covered in `stride` passes.
template <class T>
__global__ void addStrided(const T* __restrict__ x, T* __restrict__ y, Index n, Index stride, Extra extra) {
  const Index perPass = (n + stride - 1) / stride;
  for (Index t = threadIndex(); t < perPass * stride; t += threadCount()) {
    const Index i = (t % perPass * stride) + (t / perPass);
    if (i < n) addOne(x, y, i, extra);
  }
}

template <class T>
cuda::Kernel kernelOf(const Job& job, cuda::Launcher gpu) {
  const Index stride = number(job.settings, "stride");
  return {stride == 1 ? "16-byte accesses" : "strided accesses",
          [=, extra = Extra{job.settings}, repeats = number(job.settings, "repeats"),
           wanted = cuda::Shape{job.settings}](const Piece& piece) {
            const T* x = piece.data<T>(kX);
            T* y = piece.data<T>(kY);
            const Index n = piece.rows.count;
            const bool packed =
                stride == 1 &&
                (reinterpret_cast<std::uintptr_t>(x) | reinterpret_cast<std::uintptr_t>(y)) % 16 == 0;
            const cuda::Shape shape = wanted.covering(packed ? n / Pack<T>::kCount : n);
            for (Index i = 0; i < repeats; ++i) {
              gpu.launch([&] {
                if (packed) {
                  add<<<shape.grid, shape.block, 0, gpu.stream()>>>(x, y, n, extra);
                } else {
                  addStrided<<<shape.grid, shape.block, 0, gpu.stream()>>>(x, y, n, stride, extra);
                }
              });
            }
          }};
}

cuda::Kernel ownKernel(const Job& job, cuda::Launcher gpu) {
  if (Extra{job.settings}.any()) throw Unavailable{"your kernel does y += x alone; set intensity to 1"};
  if (number(job.settings, "stride") > 1 ||
      number(job.settings, "block") + number(job.settings, "grid") > 0) {
    throw Unavailable{"your kernel sets its own stride, block and grid; reset those"};
  }
  return {gpu.own().describe(job, {1, job.plan.rows, 1}),
          [=, repeats = number(job.settings, "repeats")](const Piece& piece) {
            const Index n = piece.rows.count;
            for (Index i = 0; i < repeats; ++i)
              gpu.own().launch(gpu, {1, n, 1}, piece.data<float>(kX), piece.data<float>(kY),
                               static_cast<int>(n));
          }};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  if (job.variant == kOwnVariant) return ownKernel(job, gpu);
  return elementOf(job.settings) == Element::F64 ? kernelOf<double>(job, gpu) : kernelOf<float>(job, gpu);
}

}  // namespace
}  // namespace breakeven::vector_add

BREAKEVEN_GPU_KERNEL(vector_add, breakeven::vector_add::kernel);
