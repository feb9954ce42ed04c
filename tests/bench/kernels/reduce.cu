// Two passes through dynamic shared memory. The first warp sums a run of eight for each lane, and shuffles.

__global__ void sumRuns(const float* x, float* sums, int n) {
  extern __shared__ float partial[];
  const int t = threadIdx.x;
  float own = 0;
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) own += x[i];
  partial[t] = own;
  __syncthreads();
  if (t >= 32) return;
  float sum = 0;
  for (int i = 0; i < 8; ++i) sum += partial[t * 8 + (i + n) % 8];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (t == 0) sums[blockIdx.x] = sum;
}

void launch(const float* x, float* total, int n) {
  float* sums = nullptr;
  cudaMalloc(&sums, 37 * sizeof(float));
  sumRuns<<<37, 256, 256 * sizeof(float)>>>(x, sums, n);
  sumRuns<<<1, 256, 256 * sizeof(float)>>>(sums, total, 37);
  cudaFree(sums);
}
