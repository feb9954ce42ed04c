// All threads of a warp want the same weight at the same time, which is what constant memory is made for.
__constant__ real weights[kLongestEdge * kLongestEdge];

// Each result is the weighted sum of edge by edge inputs, so the input is edge - 1 larger each way.
__global__ void convolve(const real* in, real* out, int rows, int columns, int edge) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || column >= columns) return;
  int width = columns + edge - 1;
  real sum = 0;
  // A weight needs no load if the compiler knows its index. So the loops are unrolled for each edge n.
#pragma unroll
  for (int n = 1; n <= kLongestEdge; ++n) {
    if (n != edge) continue;
    for (int y = 0; y < n; ++y) {
      for (int x = 0; x < n; ++x) sum += weights[y * n + x] * in[(row + y) * width + column + x];
    }
  }
  out[row * columns + column] = sum;
}
