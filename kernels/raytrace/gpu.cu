#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/threads.cuh"
#include "kernels/raytrace/tracer.hpp"

namespace breakeven::raytrace {
namespace {

/// Each warp takes a tile of 8 by 4 pixels. `scattered` deals the same pixels out all over the band instead.
__global__ void __launch_bounds__(1024)
    render(Camera camera, const Node* __restrict__ nodes, const Triangle* __restrict__ triangles, int top,
           int rows, bool scattered, std::uint32_t* __restrict__ band) {
  constexpr std::uint64_t kPrime = 2'654'435'761;
  const unsigned across = (camera.edge + 7) / 8;
  const unsigned slots = across * ((rows + 3) / 4) * 32;
  for (Index i = cuda::threadIndex(); i < slots; i += cuda::threadCount()) {
    const auto slot = static_cast<unsigned>(scattered ? i * kPrime % slots : i);
    const auto column = static_cast<int>((slot / 32 % across * 8) + (slot % 8));
    const auto row = static_cast<int>((slot / 32 / across * 4) + (slot / 8 % 4));
    if (column < camera.edge && row < rows)
      band[(row * camera.edge) + column] = trace(camera, nodes, triangles, column, top + row);
  }
}

cuda::Kernel kernel(const Job& job, cuda::Launcher gpu) {
  const Camera camera{static_cast<int>(job.plan.rows), static_cast<int>(number(job.settings, "bounces"))};
  const bool scattered = job.variant == "scattered";
  cuda::Shape wanted{job.settings};
  if (wanted.block == 0) wanted.block = kBlockThreads;
  return {scattered ? "scattered rays" : "coherent rays", [=](const Piece& piece) {
            // Bands of 4M pixels stay clear of a display's watchdog.
            const Index height = roundUp(divideUp(1 << 22, camera.edge), 4);
            for (Index done = 0; done < piece.rows.count; done += height) {
              const Index rows = std::min(height, piece.rows.count - done);
              const cuda::Shape shape = wanted.covering(roundUp(camera.edge, 8) * roundUp(rows, 4));
              gpu.launch([&] {
                render<<<shape.grid, shape.block, 0, gpu.stream()>>>(
                    camera, piece.data<Node>(kNodes), piece.data<Triangle>(kTriangles),
                    static_cast<int>(piece.rows.first + done), static_cast<int>(rows), scattered,
                    piece.data<std::uint32_t>(kImage) + (done * camera.edge));
              });
            }
          }};
}

}  // namespace
}  // namespace breakeven::raytrace

BREAKEVEN_GPU_KERNEL(raytrace, breakeven::raytrace::kernel);
