// C = A * B, a square tile at a time. The threads of a block load one tile of A and one of B into shared
// memory, and then each value that was loaded once is used kTile times.
__global__ void multiply(const real* a, const real* b, real* c, int m, int n, int k) {
  __shared__ real tileOfA[kTile][kTile];
  __shared__ real tileOfB[kTile][kTile];
  int tilesAcross = (n + kTile - 1) / kTile;
  int x = threadIdx.x;
  int y = threadIdx.y;
  int row = blockIdx.x / tilesAcross * kTile + y;
  int column = blockIdx.x % tilesAcross * kTile + x;
  real sum = 0;
  for (int start = 0; start < k; start += kTile) {
    // Beyond a matrix's edge, zeros add nothing.
    tileOfA[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    tileOfB[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    __syncthreads();  // Both tiles are whole.
    for (int i = 0; i < kTile; ++i) sum += tileOfA[y][i] * tileOfB[i][x];
    __syncthreads();  // Nobody reads them any more.
  }
  if (row < m && column < n) c[row * n + column] = sum;
}
