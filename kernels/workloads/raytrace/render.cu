#include "kernels/workloads/raytrace/trace.cuh"

// Renders `rows` rows of an image from the row `top` on. Each warp takes a tile of 8 by 4 pixels, whose rays
// go much the same way. `scattered` deals the same pixels out all over those rows instead, and the rays of a
// warp diverge.
__global__ void __launch_bounds__(1024)
    render(const Fork* __restrict__ forks, const Facet* __restrict__ facets, unsigned* __restrict__ band,
           int edge, int bounces, int top, int rows, int scattered) {
  const unsigned long long prime = 2654435761U;
  unsigned tilesAcross = (edge + 7) / 8;
  unsigned slots = tilesAcross * ((rows + 3) / 4) * 32;
  long long thread = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  long long threads = (long long)gridDim.x * blockDim.x;
  for (long long i = thread; i < slots; i += threads) {
    unsigned slot = scattered ? i * prime % slots : i;
    unsigned tile = slot / 32;
    int column = tile % tilesAcross * 8 + slot % 8;
    int row = tile / tilesAcross * 4 + slot / 8 % 4;
    if (column < edge && row < rows)
      band[row * edge + column] = trace(forks, facets, column, top + row, edge, bounces);
  }
}
