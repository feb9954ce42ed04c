// Your kernel for C = A * B. Save this file, and Breakeven compiles, checks and times it.
// Keep both names and their parameters; the rest is yours.

// A is m by k, B is k by n, and C is m by n, all stored row by row. One thread computes one element of C.
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m || column >= n) return;
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}

// The launch is multiply<<<grid, block>>>(a, b, c, m, n, k).
__device__ void launchShape(int m, int n, int k, dim3& grid, dim3& block) {
  block = dim3(16, 16);
  grid = dim3((n + 15) / 16, (m + 15) / 16);
}
