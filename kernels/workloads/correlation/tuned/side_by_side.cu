// The first and the last kernel of side_by_side.cu, with a warp for each chunk; CUDA only.

#include "kernels/workloads/correlation/shuffle.cuh"

extern __shared__ int shared[];

// The warp draws the random numbers together; only the swaps are serial.
__device__ void shuffleTogether(int* pattern, int* partners, int taps, unsigned seed) {
  for (int i = threadIdx.x; i < taps; i += kWarp) partners[i] = partnerOf(seed, i);
  __syncwarp();
  if (threadIdx.x == 0) {
#pragma unroll 4
    for (int i = taps - 1; i > 0; --i) {
      const int partner = partners[i];
      const int held = pattern[i];
      pattern[i] = pattern[partner];
      pattern[partner] = held;
    }
  }
  __syncwarp();
}

// The threads' orders are interleaved in shared memory.
__global__ void orderAfterChunk(unsigned short* orders, int taps, int chunks, int chunkEpochs) {
  const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  const int apart = blockDim.x;
  if (chunk >= chunks) return;
  unsigned short* order = reinterpret_cast<unsigned short*>(shared) + threadIdx.x;
  for (int i = 0; i < taps; ++i) order[i * apart] = i;
  for (int epoch = chunk * chunkEpochs; epoch < (chunk + 1) * chunkEpochs; ++epoch) {
    const unsigned seed = seedAfter(epoch, 0, 0);
#pragma unroll 8
    for (int i = taps - 1; i > 0; --i) {
      const int partner = partnerOf(seed, i);
      const unsigned short held = order[i * apart];
      order[i * apart] = order[partner * apart];
      order[partner * apart] = held;
    }
  }
  for (int i = 0; i < taps; ++i) orders[chunk * taps + i] = order[i * apart];
}

// The best of this thread's offsets. The signal slides through registers, so a tap costs two loads for kRun
// products. Floats multiply twice as fast as integers, and are exact here: an integer's bits, read as a
// float, are that integer times 2⁻¹⁴⁹, and the same holds backwards for sums below 2²⁴, such as kRun
// products.
__device__ int bestOfRun(const int* signal, const int* pattern, int paddedTaps, int valid) {
  static_assert(kRun * 1000 * 1000 < 1 << 24);
  int sums[kRun] = {};
  float window[kRun];
#pragma unroll
  for (int i = 0; i < kRun; ++i) window[i] = __int_as_float(signal[i]);
  for (int tap = 0; tap < paddedTaps; tap += kRun) {
    float partial[kRun] = {};
#pragma unroll
    for (int t = 0; t < kRun; ++t) {
      const float weight = __int_as_float(pattern[tap + t]);
#pragma unroll
      for (int i = 0; i < kRun; ++i) partial[i] = fmaf(window[(t + i) % kRun], weight, partial[i]);
      window[t] = __int_as_float(signal[tap + t + kRun]);
    }
#pragma unroll
    for (int i = 0; i < kRun; ++i) sums[i] += __float_as_int(partial[i]);
  }
  int best = 0;
#pragma unroll
  for (int i = 0; i < kRun; ++i) best = i < valid ? max(best, sums[i]) : best;
  return best;
}

// Blocks along x take chunks of epochs; with few epochs, blocks along y share out a long signal.
__global__ void __launch_bounds__(kWarp)
    runChunk(const int* signal, const int* start, const unsigned short* orders, int* maxima, int taps,
             int offsets, int epochs, int firstChunk, int chunkEpochs) {
  const int lane = threadIdx.x;
  const int length = offsets + taps - 1;
  const int padded = (taps + kRun - 1) / kRun * kRun;
  int* pattern = shared;
  int* tile = shared + padded;
  const int chunk = firstChunk + blockIdx.x;
  for (int i = lane; i < padded; i += kWarp) {
    const int value = i >= taps ? 0 : start[chunk == 0 ? i : orders[(chunk - 1) * taps + i]];
    pattern[i] = __float_as_int(static_cast<float>(value));
  }
  const int end = min(epochs, (chunk + 1) * chunkEpochs);
  for (int epoch = chunk * chunkEpochs; epoch < end; ++epoch) {
    int best = 0;
    for (int first = blockIdx.y * kTile; first < offsets; first += gridDim.y * kTile) {
      for (int i = lane; i < kTile + padded; i += kWarp) tile[i] = first + i < length ? signal[first + i] : 0;
      __syncwarp();
      best = max(best, bestOfRun(tile + lane * kRun, pattern, padded, offsets - first - lane * kRun));
      __syncwarp();
    }
    for (int lanes = 16; lanes > 0; lanes /= 2) best = max(best, __shfl_xor_sync(~0U, best, lanes));
    if (lane == 0) atomicMax(&maxima[epoch], best);
    if (epoch + 1 < end) shuffleTogether(pattern, tile, taps, seedAfter(epoch, 0, 0));
  }
}
