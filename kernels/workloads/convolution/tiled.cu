// The filter.
__constant__ real weights[kLongestEdge * kLongestEdge];

// Neighbouring results share most of their inputs, so a block loads those once, into shared memory. Its tile
// is edge - 1 larger than the block each way. That margin is the halo, which the next blocks load too.
__global__ void convolve(const real* in, real* out, int rows, int columns, int edge) {
  __shared__ real tile[kBlockRows + kLongestEdge - 1][kBlockColumns + kLongestEdge - 1];
  int halo = edge - 1;
  int left = blockIdx.x * kBlockColumns;
  int top = blockIdx.y * kBlockRows;
  int tileRows = min((int)kBlockRows, rows - top) + halo;
  int tileColumns = min((int)kBlockColumns, columns - left) + halo;
  for (int y = threadIdx.y; y < tileRows; y += kBlockRows) {
    for (int x = threadIdx.x; x < tileColumns; x += kBlockColumns)
      tile[y][x] = in[(top + y) * (columns + halo) + left + x];
  }
  __syncthreads();  // The tile is whole.

  int column = left + threadIdx.x;
  int row = top + threadIdx.y;
  if (row >= rows || column >= columns) return;
  real sum = 0;
  // A weight needs no load if the compiler knows its index. So the loops are unrolled for each edge n.
#pragma unroll
  for (int n = 1; n <= kLongestEdge; ++n) {
    if (n != edge) continue;
    for (int y = 0; y < n; ++y) {
      for (int x = 0; x < n; ++x) sum += weights[y * n + x] * tile[threadIdx.y + y][threadIdx.x + x];
    }
  }
  out[row * columns + column] = sum;
}
