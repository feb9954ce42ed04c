// For a large batch through a layer of up to 32 outputs; CUDA only. A block holds all weights and 64 rows of
// x in shared memory, so x is read once, in one coalesced sweep. Each thread sums 4 outputs of 4 rows.

constexpr int kInPack = kPackBytes / sizeof(real);

struct alignas(kPackBytes) Pack {
  real values[kInPack];
};

__global__ void __launch_bounds__(kNarrowThreads)
    narrowLayer(const real* x, const real* weights, real* y, const real* bias, long long batch, int outputs,
                int inputs) {
  extern __shared__ Pack rowsOfX[];
  const int packs = inputs / kInPack;
  const int pitch = packs | 1;  // An odd pitch puts neighbouring rows in different banks.
  real* padded = reinterpret_cast<real*>(rowsOfX + kNarrowRows * pitch);
  const int thread = threadIdx.x;
  const int left = thread % 8 * 4;
  for (int i = thread; i < inputs * kWarp; i += kNarrowThreads)
    padded[i] = i % kWarp < outputs ? weights[i / kWarp * outputs + i % kWarp] : 0;

  for (long long top = 1LL * blockIdx.x * kNarrowRows; top < batch; top += 1LL * gridDim.x * kNarrowRows) {
    const int rows = batch - top < kNarrowRows ? static_cast<int>(batch - top) : kNarrowRows;
    const Pack* source = reinterpret_cast<const Pack*>(x + top * inputs);
    for (int i = thread; i < kNarrowRows * packs; i += kNarrowThreads)
      __pipeline_memcpy_async(&rowsOfX[i / packs * pitch + i % packs], &source[i < rows * packs ? i : 0],
                              sizeof(Pack));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();

    real sums[4][4] = {};
    for (int pack = 0; pack < packs; ++pack) {
      Pack values[4];
      for (int r = 0; r < 4; ++r) values[r] = rowsOfX[(thread / 8 + 16 * r) * pitch + pack];
      for (int k = 0; k < kInPack; ++k) {
        Pack row[4 / kInPack];
        for (int i = 0; i < 4 / kInPack; ++i)
          row[i] = reinterpret_cast<const Pack*>(padded + (pack * kInPack + k) * kWarp + left)[i];
#pragma unroll
        for (int i = 0; i < 16; ++i)
          sums[i / 4][i % 4] += values[i / 4].values[k] * row[i % 4 / kInPack].values[i % kInPack];
      }
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const int row = thread / 8 + 16 * (i / 4);
      const int column = left + i % 4;
      if (row < rows && column < outputs)
        y[(top + row) * outputs + column] = sums[i / 4][i % 4] + (bias ? bias[column] : 0);
    }
    __syncthreads();
  }
}
