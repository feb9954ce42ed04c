#include "kernels/correlation/side_by_side.cuh"

namespace breakeven::correlation {
namespace {

constexpr int kBlock = 1024;

__device__ int scoreAt(const int* signal, const int* pattern, int taps) {
  int sum = 0;
  for (int i = 0; i < taps; ++i) sum += signal[i] * pattern[i];
  return sum;
}

/// One block, so one multiprocessor, does everything. With `scores`, one thread finds the maximum among them;
/// without, the warps do. The shuffle is always one thread's. `saved` carries the pattern to the next launch.
__global__ void __launch_bounds__(kBlock) inOneBlock(Problem p, Range epochs, const int* signal,
                                                     const int* start, int* saved, int* scores, int* maxima) {
  __shared__ int pattern[kLongestPattern];
  __shared__ int best;
  const int thread = static_cast<int>(threadIdx.x);
  if (thread < p.taps) pattern[thread] = start[thread];
  if (thread == 0) best = 0;
  __syncthreads();
  for (auto epoch = static_cast<int>(epochs.first); epoch < epochs.first + epochs.count; ++epoch) {
    int own = 0;
    for (int offset = thread; offset < p.offsets; offset += kBlock) {
      const int score = scoreAt(signal + offset, pattern, p.taps);
      own = max(own, score);
      if (scores != nullptr) scores[offset] = score;
    }
    if (scores == nullptr) {
      for (int lanes = 16; lanes > 0; lanes /= 2) own = max(own, __shfl_xor_sync(~0U, own, lanes));
      if (thread % kWarp == 0) atomicMax(&best, own);
    }
    __syncthreads();
    if (thread == 0) {
      int maximum = best;
      for (int offset = 0; scores != nullptr && offset < p.offsets; ++offset)
        maximum = max(maximum, scores[offset]);
      maxima[epoch] = maximum;
      best = 0;
      if (epoch + 1 < p.epochs) shuffle(pattern, p.taps, p.seed(epoch, maximum));
    }
    __syncthreads();
  }
  if (thread < p.taps) saved[thread] = pattern[thread];
}

__global__ void oneEpoch(Problem p, const int* signal, const int* pattern, int* maximum) {
  if (cuda::threadIndex() < p.offsets)
    atomicMax(maximum, scoreAt(signal + cuda::threadIndex(), pattern, p.taps));
}

__global__ void nextPattern(Problem p, int epoch, const int* from, int* to, const int* maxima) {
  __shared__ int pattern[kLongestPattern];
  for (int i = static_cast<int>(threadIdx.x); i < p.taps; i += kWarp) pattern[i] = from[i];
  __syncwarp();
  if (threadIdx.x == 0) shuffle(pattern, p.taps, p.seed(epoch, maxima[epoch]));
  __syncwarp();
  for (int i = static_cast<int>(threadIdx.x); i < p.taps; i += kWarp) to[i] = pattern[i];
}

void runInOneBlock(const cuda::Launcher& gpu, const Problem& p, const Piece& piece, bool serial) {
  // Batches of some 50 ms can be cancelled, and stay clear of a display's watchdog.
  const Index batch = std::clamp<Index>(400'000'000 / (Index{p.offsets} * p.taps), 1, 2048);
  for (Index first = 0; first < p.epochs; first += batch) {
    if (first > 0) gpu.wait();
    gpu.launch([&] {
      inOneBlock<<<1, kBlock, 0, gpu.stream()>>>(
          p, {first, std::min(batch, p.epochs - first)}, piece.data<int>(kSignal),
          piece.data<int>(first == 0 ? kPattern : kOrders), piece.data<int>(kOrders),
          serial ? piece.data<int>(kScores) : nullptr, piece.data<int>(kMaxima));
    });
  }
}

void runPerEpoch(const cuda::Launcher& gpu, const Problem& p, const Piece& piece, bool waits) {
  const cuda::Shape shape = cuda::Shape{}.covering(p.offsets);
  int* maxima = piece.data<int>(kMaxima);
  gpu.zero(maxima, p.epochs * Index{sizeof(int)});
  for (int epoch = 0; epoch < p.epochs; ++epoch) {
    const int* pattern = piece.data<int>(epoch == 0 ? kPattern : kOrders);
    gpu.launch([&] {
      oneEpoch<<<shape.grid, shape.block, 0, gpu.stream()>>>(p, piece.data<int>(kSignal), pattern,
                                                             maxima + epoch);
    });
    if (epoch + 1 == p.epochs) return;
    gpu.launch([&] {
      nextPattern<<<1, kWarp, 0, gpu.stream()>>>(p, epoch, pattern, piece.data<int>(kOrders), maxima);
    });
    if (waits || epoch % 1024 == 1023) gpu.wait();
  }
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  const Problem p{job.settings};
  const bool cured = job.variant.empty() && p.separable();
  if (cured) return {"epochs side by side", [=](const Piece& piece) { runSideBySide(gpu, p, piece); }};
  // Epochs that depend on each other can only share out their offsets.
  const bool waits = job.variant == "per-epoch";
  if (waits || (job.variant.empty() && p.offsets > 2 * kBlock)) {
    return {waits ? "a launch and a wait for each epoch" : "queued launches for each epoch",
            [=](const Piece& piece) { runPerEpoch(gpu, p, piece, waits); }};
  }
  const bool serial = job.variant == "serial";
  return {serial ? "one block, serial maximum and shuffle" : "one block, parallel maximum",
          [=](const Piece& piece) { runInOneBlock(gpu, p, piece, serial); }};
}

}  // namespace
}  // namespace breakeven::correlation

BREAKEVEN_GPU_KERNEL(correlation, breakeven::correlation::kernel);
