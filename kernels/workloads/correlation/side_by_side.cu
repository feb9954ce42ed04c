#include "kernels/workloads/correlation/shuffle.cuh"

// The cure. The shuffles do not depend on the data, so the epochs are cut into chunks, one for each block.

// First, a thread works out what each chunk's shuffles do to the order of the pattern.
__global__ void orderAfterChunk(unsigned short* orders, int taps, int chunks, int chunkEpochs) {
  int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  if (chunk >= chunks) return;
  int own = chunk * taps;
  for (int i = 0; i < taps; ++i) orders[own + i] = i;
  for (int epoch = chunk * chunkEpochs; epoch < (chunk + 1) * chunkEpochs; ++epoch) {
    unsigned seed = seedAfter(epoch, 0, 0);
    for (int i = taps - 1; i > 0; --i) {
      int partner = partnerOf(seed, i);
      unsigned short held = orders[own + i];
      orders[own + i] = orders[own + partner];
      orders[own + partner] = held;
    }
  }
}

// Second, a parallel scan composes those orders. In each round, an order takes in the one `apart` chunks
// before it.
__global__ void composeOrders(const unsigned short* from, unsigned short* to, int places, int taps,
                              int apart) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= places) return;
  int chunk = i / taps;
  to[i] = chunk < apart ? from[i] : from[(chunk - apart) * taps + from[i]];
}

// Now every chunk knows the pattern that it starts from, and all can run at once.
__global__ void runChunk(const int* signal, const int* start, const unsigned short* orders, int* maxima,
                         int taps, int offsets, int epochs, int firstChunk, int chunkEpochs) {
  __shared__ int pattern[kLongestPattern];
  int chunk = firstChunk + blockIdx.x;
  for (int i = threadIdx.x; i < taps; i += blockDim.x)
    pattern[i] = start[chunk == 0 ? i : orders[(chunk - 1) * taps + i]];

  int end = min(epochs, (chunk + 1) * chunkEpochs);
  for (int epoch = chunk * chunkEpochs; epoch < end; ++epoch) {
    __syncthreads();
    int best = 0;
    for (int offset = blockIdx.y * blockDim.x + threadIdx.x; offset < offsets;
         offset += gridDim.y * blockDim.x) {
      int score = 0;
      for (int i = 0; i < taps; ++i) score += signal[offset + i] * pattern[i];
      best = max(best, score);
    }
    if (best > maxima[epoch]) atomicMax(&maxima[epoch], best);
    __syncthreads();

    if (threadIdx.x == 0 && epoch + 1 < end) {
      unsigned seed = seedAfter(epoch, 0, 0);
      for (int i = taps - 1; i > 0; --i) {
        int partner = partnerOf(seed, i);
        int held = pattern[i];
        pattern[i] = pattern[partner];
        pattern[partner] = held;
      }
    }
  }
}
