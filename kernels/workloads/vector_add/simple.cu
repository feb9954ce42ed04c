// y += x, with one thread for each element. The last block has threads to spare, so the test for n matters.
__global__ void add(const real* x, real* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += x[i];
}
