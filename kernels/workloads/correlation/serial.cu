#include "kernels/workloads/correlation/shuffle.cuh"

// One block does the epochs from `first` to `end`, so one multiprocessor works and all others idle. Its
// threads share out the offsets, but one thread alone finds the maximum and shuffles. `saved` carries the
// pattern to the next launch.
__global__ void __launch_bounds__(kLargestBlock)
    correlate(const int* signal, const int* start, int* saved, int* maxima, int taps, int offsets, int first,
              int end, int epochs, int dependent, int* scores) {
  __shared__ int pattern[kLongestPattern];
  for (int i = threadIdx.x; i < taps; i += blockDim.x) pattern[i] = start[i];
  __syncthreads();

  for (int epoch = first; epoch < end; ++epoch) {
    for (int offset = threadIdx.x; offset < offsets; offset += blockDim.x) {
      int score = 0;
      for (int i = 0; i < taps; ++i) score += signal[offset + i] * pattern[i];
      scores[offset] = score;
    }
    __syncthreads();

    if (threadIdx.x == 0) {
      int maximum = 0;
      for (int offset = 0; offset < offsets; ++offset) maximum = max(maximum, scores[offset]);
      maxima[epoch] = maximum;
      unsigned seed = seedAfter(epoch, maximum, dependent);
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
