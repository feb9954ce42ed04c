// What the harness is measured against: launch-and-wait loops with nothing around them. It prints the median
// seconds of an empty kernel or, with a workload and a size as its arguments, of that starter kernel as nvcc
// compiles it.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

namespace starter {
#include "resources/starters/gemm.cu"        // NOLINT(bugprone-suspicious-include)
#include "resources/starters/vector-add.cu"  // NOLINT(bugprone-suspicious-include)
}  // namespace starter

__global__ void emptyKernel() {}

template <class Launch>
int printMedian(int samples, Launch launch) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  std::vector<double> seconds(samples);
  for (double& sample : seconds) {
    const auto start = std::chrono::steady_clock::now();
    launch(stream);
    if (cudaStreamSynchronize(stream) != cudaSuccess) return 1;
    sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(seconds.begin(), seconds.end());
  return std::printf("%g\n", seconds[seconds.size() / 2]) > 0 ? 0 : 1;
}

int main(int argc, char** argv) {
  if (argc < 3) return printMedian(20'000, [](cudaStream_t stream) { emptyKernel<<<1, 1, 0, stream>>>(); });
  const bool product = std::string{argv[1]} == "gemm";
  const auto n = static_cast<int>(std::strtol(argv[2], nullptr, 10));
  const std::size_t count = static_cast<std::size_t>(n) * (product ? n : 1);
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i * 2654435761U % 2001) / 1000 - 1;
  float* buffers[3] = {};
  for (float*& buffer : buffers) {
    cudaMalloc(&buffer, count * sizeof(float));
    cudaMemcpy(buffer, values.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  }
  return printMedian(200, [&](cudaStream_t stream) {
    if (product)
      starter::multiply<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16), 0, stream>>>(
          buffers[0], buffers[1], buffers[2], n, n, n);
    if (!product) starter::add<<<(n + 255) / 256, 256, 0, stream>>>(buffers[0], buffers[1], n);
  });
}
