// Every thread adds its element to the one total. An atomic lets only one of them do so at a time, so they
// queue.
__global__ void sumAtomically(const real* x, real* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, x[i]);
}
