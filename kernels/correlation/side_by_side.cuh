#pragma once

// The cure. The shuffles do not depend on the data, so the epochs are cut into chunks, one for each warp:
// 1. a thread works out what each chunk's shuffles do to the order of the pattern;
// 2. a parallel scan composes those orders, which gives every chunk the pattern that it starts from;
// 3. each warp runs its chunk's epochs.

#include "kernels/correlation/definition.hpp"
#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/threads.cuh"

namespace breakeven::correlation {

constexpr int kWarp = 32;
/// The offsets that a thread scores at once. It is odd, so that neighbouring threads read different banks.
constexpr int kRun = 13;
constexpr int kTile = kWarp * kRun;
using Place = std::uint16_t;

extern __shared__ int shared[];

/// The warp draws the random numbers together; only the swaps are serial.
__device__ inline void shuffleTogether(int* pattern, int* partners, int taps, std::uint32_t seed) {
  for (int i = static_cast<int>(threadIdx.x); i < taps; i += kWarp) partners[i] = partnerOf(seed, i);
  __syncwarp();
  if (threadIdx.x == 0) {
#pragma unroll 4
    for (int i = taps - 1; i > 0; --i) swapPlaces(pattern, i, partners[i]);
  }
  __syncwarp();
}

/// With nothing else to do, each thread shuffles a chunk of its own. Their orders are interleaved in shared
/// memory.
static __global__ void orderAfterChunk(Problem p, int chunks, int chunkEpochs, Place* orders) {
  const auto chunk = static_cast<int>(cuda::threadIndex());
  const auto apart = static_cast<int>(blockDim.x);
  if (chunk >= chunks) return;
  Place* order = reinterpret_cast<Place*>(shared) + threadIdx.x;
  for (int i = 0; i < p.taps; ++i) order[i * apart] = static_cast<Place>(i);
  for (int epoch = chunk * chunkEpochs; epoch < (chunk + 1) * chunkEpochs; ++epoch) {
    const std::uint32_t seed = p.seed(epoch, 0);
#pragma unroll 8
    for (int i = p.taps - 1; i > 0; --i) swapPlaces(order, i * apart, partnerOf(seed, i) * apart);
  }
  for (int i = 0; i < p.taps; ++i) orders[(chunk * p.taps) + i] = order[i * apart];
}

/// One round of the scan: each order is composed with the one `distance` chunks before it.
static __global__ void composeOrders(const Place* from, Place* to, int places, int taps, int distance) {
  const auto i = static_cast<int>(cuda::threadIndex());
  if (i < places) to[i] = i / taps < distance ? from[i] : from[(((i / taps) - distance) * taps) + from[i]];
}

/// The best of this thread's offsets. The signal slides through registers, so a tap costs two loads for kRun
/// products. Floats multiply twice as fast as integers, and are exact here: an integer's bits, read as a
/// float, are that integer times 2⁻¹⁴⁹, and the same holds backwards for sums below 2²⁴, such as kRun
/// products.
__device__ inline int bestOfRun(const int* signal, const int* pattern, int paddedTaps, int valid) {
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

/// Blocks along x take chunks of epochs; with few epochs, blocks along y share out a long signal.
static __global__ void __launch_bounds__(kWarp)
    runChunk(Problem p, int firstChunk, int chunkEpochs, const int* signal, const int* start,
             const Place* orders, int* maxima) {
  const int lane = static_cast<int>(threadIdx.x);
  const int padded = (p.taps + kRun - 1) / kRun * kRun;
  int* pattern = shared;
  int* tile = shared + padded;
  const int chunk = firstChunk + static_cast<int>(blockIdx.x);
  for (int i = lane; i < padded; i += kWarp) {
    const int value = i >= p.taps ? 0 : start[chunk == 0 ? i : orders[((chunk - 1) * p.taps) + i]];
    pattern[i] = __float_as_int(static_cast<float>(value));
  }

  const int end = min(p.epochs, (chunk + 1) * chunkEpochs);
  for (int epoch = chunk * chunkEpochs; epoch < end; ++epoch) {
    int best = 0;
    for (int first = static_cast<int>(blockIdx.y) * kTile; first < p.offsets;
         first += static_cast<int>(gridDim.y) * kTile) {
      for (int i = lane; i < kTile + padded; i += kWarp)
        tile[i] = first + i < p.length ? signal[first + i] : 0;
      __syncwarp();
      best = max(best, bestOfRun(tile + (lane * kRun), pattern, padded, p.offsets - first - (lane * kRun)));
      __syncwarp();
    }
    for (int lanes = 16; lanes > 0; lanes /= 2) best = max(best, __shfl_xor_sync(~0U, best, lanes));
    if (lane == 0) atomicMax(&maxima[epoch], best);
    if (epoch + 1 < end) shuffleTogether(pattern, tile, p.taps, p.seed(epoch, 0));
  }
}

inline void runSideBySide(const cuda::Launcher& gpu, const Problem& p, const Piece& piece) {
  const auto chunkEpochs = static_cast<int>(divideUp(p.epochs, kMostChunks));
  const auto chunks = static_cast<int>(divideUp(p.epochs, chunkEpochs));
  const int places = (chunks - 1) * p.taps;
  Place* orders = piece.data<Place>(kOrders);
  Place* spare = orders + places;
  gpu.zero(piece.data<int>(kMaxima), p.epochs * Index{sizeof(int)});
  if (chunks > 1)
    gpu.launch([&] {
      constexpr int kThreads = 16;
      orderAfterChunk<<<divideUp(chunks - 1, kThreads), kThreads, kThreads * sizeof(Place) * p.taps,
                        gpu.stream()>>>(p, chunks - 1, chunkEpochs, orders);
    });
  for (int distance = 1; distance < chunks - 1; distance *= 2, std::swap(orders, spare)) {
    const cuda::Shape shape = cuda::Shape{}.covering(places);
    gpu.launch([&] {
      composeOrders<<<shape.grid, shape.block, 0, gpu.stream()>>>(orders, spare, places, p.taps, distance);
    });
  }

  // A launch does at most 2·10¹¹ products, which stays clear of a display's watchdog.
  const double perChunk = static_cast<double>(chunkEpochs) * p.offsets * p.taps;
  const auto perLaunch = static_cast<int>(std::clamp<double>(2e11 / perChunk, 1, chunks));
  const Index across =
      std::clamp<Index>(Index{64} * gpu.multiprocessors() / perLaunch, 1, divideUp(p.offsets, kTile));
  const std::size_t sharedBytes = sizeof(int) * (kTile + (2 * roundUp(p.taps, kRun)));
  for (int first = 0; first < chunks; first += perLaunch) {
    const dim3 grid(std::min(perLaunch, chunks - first), across);
    gpu.launch([&] {
      runChunk<<<grid, kWarp, sharedBytes, gpu.stream()>>>(p, first, chunkEpochs, piece.data<int>(kSignal),
                                                           piece.data<int>(kPattern), orders,
                                                           piece.data<int>(kMaxima));
    });
  }
}

}  // namespace breakeven::correlation
