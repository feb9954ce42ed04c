// Adds the bias to every row of y. It is little work, but as a kernel of its own it costs a launch, and a
// second pass over y.
__global__ void addBias(real* y, const real* bias, long long count, long long outputs) {
  long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[i] += bias[i % outputs];
}
