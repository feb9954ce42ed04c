#include "kernels/cuda/launcher.hpp"

namespace breakeven::launch {
namespace {

__global__ void count(unsigned* counter) { atomicAdd(counter, 1); }

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  const cuda::Launch launches = [gpu, n = number(job.settings, "size"),
                                 waits = job.variant == "synced"](const Piece& piece) {
    for (Index i = 0; i < n; ++i) {
      if (waits && i > 0) gpu.wait();
      gpu.launch([&] { count<<<1, 1, 0, gpu.stream()>>>(piece.data<unsigned>(0)); });
    }
  };
  if (job.variant == "synced") return {"a launch and a wait for each kernel", launches};
  if (job.variant == "queued") return {"queued launches", launches};
  return {"one CUDA graph", cuda::asGraph(gpu, launches)};
}

}  // namespace
}  // namespace breakeven::launch

BREAKEVEN_GPU_KERNEL(launch, breakeven::launch::kernel);
