// C = A * B, where A is m by k and B is k by n, with one thread for each element of C.
// Neighbouring threads take neighbouring columns, so their loads from B coalesce.
__global__ void multiply(const real* a, const real* b, real* c, int m, int n, int k) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= m * n) return;
  int row = thread / n;
  int column = thread % n;
  real sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}
