// Each result is the weighted sum of edge by edge inputs, so the input is edge - 1 larger each way.
// With one thread for each result, every product takes two loads from global memory.
__global__ void convolve(const real* in, const real* filter, real* out, int rows, int columns, int edge) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || column >= columns) return;
  int width = columns + edge - 1;
  real sum = 0;
  for (int y = 0; y < edge; ++y) {
    for (int x = 0; x < edge; ++x) sum += filter[y * edge + x] * in[(row + y) * width + column + x];
  }
  out[row * columns + column] = sum;
}
