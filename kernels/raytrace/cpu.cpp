#include "kernels/contract/cpu_kernel.hpp"
#include "kernels/raytrace/tracer.hpp"

namespace breakeven::raytrace {
namespace {

CpuKernel kernel(const Job& job) {
  const Camera camera{static_cast<int>(job.plan.rows), static_cast<int>(number(job.settings, "bounces"))};
  return {"one ray at a time", [camera](const Piece& piece, const Team& team) {
            // Pixels differ widely in cost, so they are dealt out in short runs.
            const Index pixels = Index{camera.edge} * camera.edge;
            team.deal(pixels, std::clamp<Index>(pixels / (8 * team.size()), 8, 1024), [&](Range range) {
              for (auto i = static_cast<int>(range.first); i < range.end(); ++i) {
                piece.data<std::uint32_t>(kImage)[i] =
                    trace(camera, piece.data<Node>(kNodes), piece.data<Triangle>(kTriangles), i % camera.edge,
                          i / camera.edge);
              }
            });
          }};
}

}  // namespace
}  // namespace breakeven::raytrace

BREAKEVEN_CPU_KERNEL(raytrace, breakeven::raytrace::kernel);
