#include "kernels/cuda/runtime.hpp"
#include "kernels/cuda/threads.cuh"
#include "kernels/cuda/tracer.hpp"

namespace breakeven::cuda {
namespace {

__global__ void emptyKernel() {}

__global__ void clockKernel(Stamp* stamp) { stamp->end = readClock(); }

__global__ void pauseKernel(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

}  // namespace

void launchEmptyKernel(cudaStream_t stream) { emptyKernel<<<1, 1, 0, stream>>>(); }

void launchClockReading(cudaStream_t stream, Stamp* stamp) { clockKernel<<<1, 1, 0, stream>>>(stamp); }

void launchPause(cudaStream_t stream) { pauseKernel<<<1, 1, 0, stream>>>(60'000); }

}  // namespace breakeven::cuda
