#include <cmath>

#include "kernels/cuda/launcher.hpp"
#include "kernels/solver/definition.hpp"

namespace breakeven::solver {
namespace {

constexpr int kBlock = 128;

/// One step. A thread takes `Rows` cells of one column, and loads them first so that all are in flight at
/// once. It raises `residual`, if given, to the largest change, and does nothing if `earlier` shows
/// convergence.
template <int Rows>
__global__ void __launch_bounds__(kBlock) relax(const float* __restrict__ from, float* __restrict__ to, int n,
                                                float* residual, const float* earlier, float tolerance) {
  if (earlier != nullptr && *earlier < tolerance) return;
  const unsigned across = (n + kBlock - 1) / kBlock;
  const int column = static_cast<int>((blockIdx.x % across * kBlock) + threadIdx.x);
  const int top = static_cast<int>(blockIdx.x / across) * Rows;
  float change = 0;
  if (column < n) {
    const Index first = (Index{top} * n) + column;
    const bool side = column == 0 || column == n - 1;
    float own[Rows + 2];
    float beside[Rows];
#pragma unroll
    for (int r = -1; r <= Rows; ++r) own[r + 1] = top + r >= 0 && top + r < n ? from[first + (r * n)] : 0;
#pragma unroll
    for (int r = 0; r < Rows; ++r)
      beside[r] = top + r < n && !side ? from[first + (r * n) - 1] + from[first + (r * n) + 1] : 0;
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const bool fixed = side || top + r == 0 || top + r >= n - 1;
      const float value = fixed ? own[r + 1] : (beside[r] + (own[r] + own[r + 2])) * 0.25F;
      if (top + r < n) to[first + (r * n)] = value;
      change = fmaxf(change, fabsf(value - own[r + 1]));
    }
  }
  if (residual == nullptr) return;
  for (int lanes = 16; lanes > 0; lanes /= 2) change = fmaxf(change, __shfl_xor_sync(~0U, change, lanes));
  // Floats that are not negative compare as their bits do.
  if (threadIdx.x % 32 == 0 && change > *residual)
    atomicMax(reinterpret_cast<int*>(residual), __float_as_int(change));
}

void launchStep(const cuda::Launcher& gpu, const Steps& steps, const Piece& piece, Index step,
                float* residual, const float* earlier = nullptr) {
  const bool large = steps.n > 512;
  const auto blocks = static_cast<unsigned>(divideUp(steps.n, kBlock) * divideUp(steps.n, large ? 8 : 2));
  const auto kernel = large ? relax<8> : relax<2>;
  gpu.launch([&] {
    kernel<<<blocks, kBlock, 0, gpu.stream()>>>(steps.source(piece, step), steps.target(piece, step),
                                                static_cast<int>(steps.n), residual, earlier,
                                                steps.tolerance);
  });
}

/// The beginner's way: the grid goes to the GPU and back for every step, and the host tests it.
cuda::Launch withRoundTrips(cuda::Launcher gpu, Steps steps) {
  const auto cells = static_cast<std::size_t>(steps.n * steps.n);
  return
      [=, before = std::vector<float>(cells), after = std::vector<float>(cells)](const Piece& piece) mutable {
        const Index bytes = std::ssize(after) * Index{sizeof(float)};
        for (Index step = 0; step < steps.count; ++step, before.swap(after)) {
          if (step > 0) gpu.upload(steps.source(piece, step), before.data(), bytes);
          launchStep(gpu, steps, piece, step, nullptr);
          gpu.download(after.data(), steps.target(piece, step), bytes);
          if (!steps.checks(step)) continue;
          float residual = 0;
          for (std::size_t i = 0; i < after.size(); ++i)
            residual = std::max(residual, std::abs(after[i] - before[i]));
          if (residual < steps.tolerance) return;
        }
      };
}

/// The grid stays. Either the host reads each residual, or the next steps do and return at once on
/// convergence.
cuda::Launch staying(cuda::Launcher gpu, Steps steps, Index residualBytes, bool hostTests) {
  return [=](const Piece& piece) {
    float* residual = piece.data<float>(kResiduals);
    const float* earlier = nullptr;
    gpu.zero(residual, residualBytes);
    for (Index step = 0; step < steps.count; ++step) {
      launchStep(gpu, steps, piece, step, steps.checks(step) ? residual : nullptr,
                 hostTests ? nullptr : earlier);
      if (!steps.checks(step)) continue;
      earlier = residual++;
      float value = INFINITY;
      if (hostTests) gpu.download(&value, earlier, sizeof value);
      if (value < steps.tolerance) return;
    }
  };
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  const Steps steps{job.settings};
  const Index residualBytes = job.plan.buffers[kResiduals].bytes();
  if (job.variant == "round-trips")
    return {.name = "a round trip for every step", .run = withRoundTrips(gpu, steps), .sparse = true};
  if (job.variant == "readback")
    return {"one residual read back for each test", staying(gpu, steps, residualBytes, true)};
  return {"steps and tests on the GPU, in one graph",
          cuda::asGraph(gpu, staying(gpu, steps, residualBytes, false))};
}

}  // namespace
}  // namespace breakeven::solver

BREAKEVEN_GPU_KERNEL(solver, breakeven::solver::kernel);
