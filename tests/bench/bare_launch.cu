// The floor for one launch and wait: an empty kernel in a loop with no harness. Prints the median in seconds.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include <cuda_runtime_api.h>

namespace {

__global__ void empty() {}

}  // namespace

int main() {
  cudaStream_t stream = nullptr;
  if (cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess) return 1;
  std::vector<double> samples(30'000);
  for (double& sample : samples) {
    const auto start = std::chrono::steady_clock::now();
    empty<<<1, 1, 0, stream>>>();
    if (cudaStreamSynchronize(stream) != cudaSuccess) return 1;
    sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(samples.begin(), samples.end());
  std::printf("%g\n", samples[samples.size() / 2]);
}
