// Each thread adds a run of five neighbours, so a warp's loads lie 20 bytes apart.

constexpr int kRun = 5;

__global__ void addRuns(const float* x, float* y, int n) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * kRun;
  for (int i = first; i < first + kRun && i < n; ++i) y[i] += x[i];
}

void launch(const float* x, float* y, int n) { addRuns<<<(n + 96 * kRun - 1) / (96 * kRun), 96>>>(x, y, n); }
