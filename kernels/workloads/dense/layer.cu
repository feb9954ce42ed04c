// y = x * W + b, with one thread for each output of each row of the batch. Without a bias, it is the product
// alone.
__global__ void layer(const real* x, const real* weights, real* y, const real* bias, int batch, int outputs,
                      int inputs) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= batch * outputs) return;
  int row = thread / outputs;
  int output = thread % outputs;
  real sum = bias ? bias[output] : 0;
  for (int i = 0; i < inputs; ++i) sum += x[row * inputs + i] * weights[i * outputs + output];
  y[thread] = sum;
}
