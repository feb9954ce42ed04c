// The filter is in shared memory, and a block's threads run down the image's columns.

__global__ void blur(const float* in, const float* filter, float* out, int rows, int columns, int edge) {
  extern __shared__ float weights[];
  for (int i = threadIdx.y * 8 + threadIdx.x; i < edge * edge; i += 128) weights[i] = filter[i];
  __syncthreads();
  const int row = blockIdx.y * 8 + threadIdx.x;
  const int column = blockIdx.x * 16 + threadIdx.y;
  if (row >= rows || column >= columns) return;
  float sum = 0;
  for (int y = 0; y < edge; ++y) {
    for (int x = 0; x < edge; ++x)
      sum += weights[y * edge + x] * __ldg(&in[(row + y) * (columns + edge - 1) + column + x]);
  }
  out[row * columns + column] = sum;
}

void launch(const float* in, const float* filter, float* out, int rows, int columns, int edge) {
  const dim3 blocks((columns + 15) / 16, (rows + 7) / 8);
  blur<<<blocks, dim3(8, 16), sizeof(float) * edge * edge>>>(in, filter, out, rows, columns, edge);
}
