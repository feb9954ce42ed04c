// The naive product with one change: neighbouring threads take neighbouring rows.
// Their loads from A are then a whole row apart, and each is a memory transaction of its own.
__global__ void multiply(const real* a, const real* b, real* c, int m, int n, int k) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= m * n) return;
  int row = thread % m;
  int column = thread / m;
  real sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}
