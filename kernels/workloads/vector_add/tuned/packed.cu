enum { kInPack = PACK_BYTES / sizeof(real) };

typedef struct __align__(PACK_BYTES) {
  real values[kInPack];
} Pack;

__device__ Pack added(Pack sums, Pack terms, int steps, int scales) {
#pragma unroll 8
  for (int step = 0; step < steps; ++step) {
    for (int i = 0; i < kInPack; ++i) terms.values[i] = terms.values[i] * SCALE + SHIFT;
  }
  for (int i = 0; i < kInPack; ++i) sums.values[i] += scales ? terms.values[i] * SCALE : terms.values[i];
  return sums;
}

// Each thread moves 16 bytes at a time, and neighbouring threads touch neighbouring memory. The `rest` are
// the elements after the last whole pack.
__global__ void addPacked(const Pack* __restrict__ x, Pack* __restrict__ y, long long packs,
                          const real* __restrict__ restOfX, real* __restrict__ restOfY, int rest, int steps,
                          int scales) {
  long long thread = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  long long threads = (long long)gridDim.x * blockDim.x;
  for (long long i = thread; i < packs; i += threads) y[i] = added(y[i], x[i], steps, scales);
  for (long long i = thread; i < rest; i += threads) {
    Pack sum = {{restOfY[i]}};
    Pack term = {{restOfX[i]}};
    restOfY[i] = added(sum, term, steps, scales).values[0];
  }
}
