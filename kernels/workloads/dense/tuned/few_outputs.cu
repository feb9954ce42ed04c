// For many long rows through a layer of up to kFewOutputs; CUDA only. A warp reads kRowsOfWarp rows of x from
// end to end, so that each weight that it loads serves all of them.
__global__ void __launch_bounds__(kNarrowThreads)
    fewOutputs(const real* __restrict__ x, const real* __restrict__ weights, real* __restrict__ y,
               const real* bias, long long batch, int outputs, long long inputs) {
  const int lane = threadIdx.x % kWarp;
  const long long top = ((long long)blockIdx.x * kNarrowThreads + threadIdx.x) / kWarp * kRowsOfWarp;
  // Beyond the batch its last row repeats, and is not stored.
  const real* rows[kRowsOfWarp];
  for (int row = 0; row < kRowsOfWarp; ++row) rows[row] = x + min(top + row, batch - 1) * inputs;

  real sums[kRowsOfWarp][kFewOutputs] = {};
#pragma unroll 4
  for (long long i = lane; i < inputs; i += kWarp) {
#pragma unroll
    for (int column = 0; column < kFewOutputs; ++column) {
      const real weight = column < outputs ? weights[i * outputs + column] : 0;
      for (int row = 0; row < kRowsOfWarp; ++row) sums[row][column] += rows[row][i] * weight;
    }
  }

#pragma unroll
  for (int i = 0; i < kRowsOfWarp * kFewOutputs; ++i) {
    const int row = i / kFewOutputs;
    const int column = i % kFewOutputs;
    real sum = sums[row][column];
    for (int distance = kWarp / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
    const bool stores = lane == i && top + row < batch && column < outputs;
    if (stores) y[(top + row) * outputs + column] = sum + (bias ? bias[column] : 0);
  }
}
