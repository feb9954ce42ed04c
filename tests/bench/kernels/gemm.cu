// Tiles of 12 by 12, which do not fill whole warps. B's tile is stored turned.

constexpr int kEdge = 12;

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ volatile float tileA[kEdge][kEdge];
  __shared__ volatile float turnedB[kEdge][kEdge];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * kEdge + y;
  const int column = blockIdx.x * kEdge + x;
  float sum = 0;
  for (int start = 0; start < k; start += kEdge) {
    tileA[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    turnedB[x][y] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < kEdge; ++i) sum += tileA[y][i] * turnedB[x][i];
    __syncthreads();
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void launch(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 blocks((n + kEdge - 1) / kEdge, (m + kEdge - 1) / kEdge);
  product<<<blocks, dim3(kEdge, kEdge)>>>(a, b, c, m, n, k);
}
