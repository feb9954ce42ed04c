// Your kernel for y += x. Save this file, and Breakeven compiles, checks and times it.
// Keep both names and their parameters; the rest is yours.

// One thread adds one element. The last block has threads to spare, so the test for n matters.
__global__ void add(const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += x[i];
}

// The launch is add<<<grid, block>>>(x, y, n).
__device__ void launchShape(int n, dim3& grid, dim3& block) {
  block = dim3(256);
  grid = dim3((n + 255) / 256);
}
