// Each block writes one sum, and a second launch, of one block, adds those up.
__global__ void sumByTree(const real* x, real* sums, int n) {
  __shared__ real partial[kBlock];

  // Each thread first adds up its own share of the elements.
  real own = 0;
  for (int i = blockIdx.x * kBlock + threadIdx.x; i < n; i += gridDim.x * kBlock) own += x[i];
  partial[threadIdx.x] = own;

  // Then the block halves its sums in shared memory, until one is left.
  for (unsigned active = kBlock / 2; active > 0; active /= 2) {
    __syncthreads();
    if (threadIdx.x < active) partial[threadIdx.x] += partial[threadIdx.x + active];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}
