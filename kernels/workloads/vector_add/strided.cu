// y += x, with neighbouring threads `stride` elements apart. Memory arrives in sectors of 32 bytes, so each
// thread fetches a sector and uses one element of it. It takes `stride` passes to cover the array.
__global__ void addStrided(const real* __restrict__ x, real* __restrict__ y, long long n, long long stride,
                           int steps, int scales) {
  long long perPass = (n + stride - 1) / stride;
  long long thread = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  long long threads = (long long)gridDim.x * blockDim.x;
  for (long long t = thread; t < perPass * stride; t += threads) {
    long long i = t % perPass * stride + t / perPass;
    if (i >= n) continue;
    real term = x[i];
    real sum = y[i];
    // Extra arithmetic, for an intensity above 1.
#pragma unroll 8
    for (int step = 0; step < steps; ++step) term = term * SCALE + SHIFT;
    if (scales) term *= SCALE;
    y[i] = sum + term;
  }
}
