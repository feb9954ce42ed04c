#include "kernels/workloads/correlation/shuffle.cuh"

// The serial kernel with one change: each thread keeps the best of its own scores, and all find the maximum
// together. It is still one block, and one thread still shuffles.
__global__ void __launch_bounds__(kLargestBlock)
    correlate(const int* signal, const int* start, int* saved, int* maxima, int taps, int offsets, int first,
              int end, int epochs, int dependent) {
  __shared__ int pattern[kLongestPattern];
  __shared__ int maximum;
  for (int i = threadIdx.x; i < taps; i += blockDim.x) pattern[i] = start[i];
  if (threadIdx.x == 0) maximum = 0;
  __syncthreads();

  for (int epoch = first; epoch < end; ++epoch) {
    int best = 0;
    for (int offset = threadIdx.x; offset < offsets; offset += blockDim.x) {
      int score = 0;
      for (int i = 0; i < taps; ++i) score += signal[offset + i] * pattern[i];
      best = max(best, score);
    }
    atomicMax(&maximum, best);
    __syncthreads();

    if (threadIdx.x == 0) {
      maxima[epoch] = maximum;
      unsigned seed = seedAfter(epoch, maximum, dependent);
      maximum = 0;
      if (epoch + 1 < epochs) {
        for (int i = taps - 1; i > 0; --i) {
          int partner = partnerOf(seed, i);
          int held = pattern[i];
          pattern[i] = pattern[partner];
          pattern[partner] = held;
        }
      }
    }
    __syncthreads();
  }
  for (int i = threadIdx.x; i < taps; i += blockDim.x) saved[i] = pattern[i];
}
