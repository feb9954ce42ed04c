// Your kernel for total = the sum of x. Save this file, and Breakeven compiles, checks and times it.
// Keep both names and their parameters; the rest is yours.

// *total is 0 at the launch. Every thread queues at that one address: can a block add up its share first?
__global__ void sum(const float* x, float* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, x[i]);
}

// The launch is sum<<<grid, block>>>(x, total, n).
__device__ void launchShape(int n, dim3& grid, dim3& block) {
  block = dim3(256);
  grid = dim3((n + 255) / 256);
}
