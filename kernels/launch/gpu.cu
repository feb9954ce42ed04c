#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/threads.cuh"

namespace breakeven::launch {
namespace {

__global__ void count(unsigned* counter) { atomicAdd(counter, 1); }

/// For the timeline: events around a kernel this short would take longer than it does.
__global__ void countAndStamp(unsigned* counter, cuda::Stamp* stamp) {
  const unsigned long long start = cuda::readClock();
  // Using the count makes the second reading wait for it.
  if (atomicAdd(counter, 1) != ~0U) *stamp = {start, cuda::readClock()};
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  const cuda::Launch launches = [gpu, n = number(job.settings, "size"),
                                 waits = job.variant == "synced"](const Piece& piece) {
    for (Index i = 0; i < n; ++i) {
      if (waits && i > 0) gpu.wait();
      cuda::Stamp* stamp = cuda::Tracer::active == nullptr ? nullptr : cuda::Tracer::active->nextStamp();
      gpu.launch([&] {
        if (stamp == nullptr) count<<<1, 1, 0, gpu.stream()>>>(piece.data<unsigned>(0));
        if (stamp != nullptr) countAndStamp<<<1, 1, 0, gpu.stream()>>>(piece.data<unsigned>(0), stamp);
      });
    }
  };
  if (job.variant == "synced") return {"a launch and a wait for each kernel", launches};
  if (job.variant == "queued") return {"queued launches", launches};
  return {"one CUDA graph", cuda::asGraph(gpu, launches)};
}

}  // namespace
}  // namespace breakeven::launch

BREAKEVEN_GPU_KERNEL(launch, breakeven::launch::kernel);
