// A tile of 16 by 16 whose rows are padded by 8, which leaves some of its bank conflicts.

__global__ void turn(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[16][24];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int top = blockIdx.y * 16;
  const int left = blockIdx.x * 16;
  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

void launch(const float* in, float* out, int rows, int columns) {
  turn<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(in, out, rows, columns);
}
