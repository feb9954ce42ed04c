#include "kernels/workloads/correlation/shuffle.cuh"

// One epoch, with a thread for each offset. A long signal fills the GPU, but every epoch costs two launches.
__global__ void scoreOffsets(const int* signal, const int* pattern, int* maximum, int taps, int offsets) {
  int offset = blockIdx.x * blockDim.x + threadIdx.x;
  if (offset >= offsets) return;
  int score = 0;
  for (int i = 0; i < taps; ++i) score += signal[offset + i] * pattern[i];
  atomicMax(maximum, score);
}

// The pattern for the next epoch. One thread shuffles it, in shared memory, where each swap is quick.
__global__ void nextPattern(const int* from, int* to, const int* maximum, int taps, int epoch,
                            int dependent) {
  __shared__ int pattern[kLongestPattern];
  for (int i = threadIdx.x; i < taps; i += blockDim.x) pattern[i] = from[i];
  __syncthreads();
  if (threadIdx.x == 0) {
    unsigned seed = seedAfter(epoch, *maximum, dependent);
    for (int i = taps - 1; i > 0; --i) {
      int partner = partnerOf(seed, i);
      int held = pattern[i];
      pattern[i] = pattern[partner];
      pattern[partner] = held;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < taps; i += blockDim.x) to[i] = pattern[i];
}
