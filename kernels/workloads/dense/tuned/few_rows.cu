// For a small batch, where latency is everything: a block takes 32 outputs of one row, and its warps share
// out the inputs, so that all loads are in flight at once.
__global__ void __launch_bounds__(kWarp* kSlices)
    fewRows(const real* x, const real* weights, real* y, const real* bias, long long outputs,
            long long inputs) {
  __shared__ real partial[kSlices][kWarp];
  const long long row = blockIdx.y;
  const long long column = (long long)blockIdx.x * kWarp + threadIdx.x;
  real sum = 0;
  if (column < outputs) {
    if (bias && threadIdx.y == kSlices - 1) sum = bias[column];
#pragma unroll 4
    for (long long i = threadIdx.y; i < inputs; i += kSlices)
      sum += x[row * inputs + i] * weights[i * outputs + column];
  }
  partial[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || column >= outputs) return;
  for (int slice = 1; slice < kSlices; ++slice) sum += partial[slice][threadIdx.x];
  y[row * outputs + column] = sum;
}
