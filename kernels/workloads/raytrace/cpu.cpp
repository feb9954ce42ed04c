#include "kernels/contract/cpu_kernel.hpp"
#include "kernels/contract/on_host.hpp"
#include "kernels/workloads/raytrace/geometry.hpp"

namespace breakeven::raytrace {
namespace {

// The C library's two look for NaNs, which takes a call. There are none here.
inline float fminf(float a, float b) { return a < b ? a : b; }
inline float fmaxf(float a, float b) { return a > b ? a : b; }

#include "kernels/workloads/raytrace/trace.cuh"

static_assert(sizeof(Facet) == sizeof(Triangle) && offsetof(Facet, material) == offsetof(Triangle, material));
static_assert(sizeof(Fork) == sizeof(Node) && offsetof(Fork, children) == offsetof(Node, children));
static_assert(kGlass == static_cast<int>(Material::Glass));

CpuKernel kernel(const Job& job) {
  const auto edge = static_cast<int>(job.plan.rows);
  const auto bounces = static_cast<int>(number(job.settings, "bounces"));
  return {"one ray at a time", [edge, bounces](const Piece& piece, const Team& team) {
            // Pixels differ widely in cost, so they are dealt out in short runs.
            const Index pixels = Index{edge} * edge;
            team.deal(pixels, std::clamp<Index>(pixels / (8 * team.size()), 8, 1024), [&](Range range) {
              for (auto i = static_cast<int>(range.first); i < range.end(); ++i) {
                piece.data<std::uint32_t>(kImage)[i] =
                    trace(piece.data<Fork>(kNodes), piece.data<Facet>(kTriangles), i % edge, i / edge, edge,
                          bounces);
              }
            });
          }};
}

}  // namespace
}  // namespace breakeven::raytrace

BREAKEVEN_CPU_KERNEL(raytrace, breakeven::raytrace::kernel);
