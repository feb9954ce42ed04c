// The tree's two launches, with four loads of 16 bytes in flight for each thread.

enum { kInPack = kPackBytes / sizeof(real), kInFlight = 4 };

typedef struct __align__(kPackBytes) {
  real values[kInPack];
} Pack;

__device__ real sumOf(Pack pack) {
  real sum = 0;
  for (int i = 0; i < kInPack; ++i) sum += pack.values[i];
  return sum;
}

// The `rest` are the elements after the last whole pack.
__global__ void __launch_bounds__(kBlock)
    sumPacked(const Pack* __restrict__ x, long long packs, const real* __restrict__ restOfX, int rest,
              real* __restrict__ sums) {
  __shared__ real partial[kBlock];
  const long long stretch = (int)kInFlight * kBlock;
  real own = blockIdx.x == 0 && (int)threadIdx.x < rest ? restOfX[threadIdx.x] : 0;
  long long first = blockIdx.x * stretch + threadIdx.x;
  for (; first + stretch - kBlock < packs; first += gridDim.x * stretch) {
    Pack loaded[kInFlight];
    for (int i = 0; i < kInFlight; ++i) loaded[i] = x[first + i * kBlock];
    for (int i = 0; i < kInFlight; ++i) own += sumOf(loaded[i]);
  }
  for (; first < packs; first += kBlock) own += sumOf(x[first]);

  // Two rounds of 16 wait at fewer barriers than eight halvings do.
  partial[threadIdx.x] = own;
  __syncthreads();
  if (threadIdx.x < 16) {
    for (int i = 16; i < kBlock; i += 16) own += partial[threadIdx.x + i];
    partial[threadIdx.x] = own;
  }
  __syncthreads();
  if (threadIdx.x > 0) return;
  for (int i = 1; i < 16; ++i) own += partial[i];
  sums[blockIdx.x] = own;
}
