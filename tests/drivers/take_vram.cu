// With a file's name, it takes all but 1 GiB of the free VRAM, creates that file, and holds on for 20
// seconds. Without, it prints the free VRAM in MiB.

#include <chrono>
#include <cstdio>
#include <fstream>
#include <thread>

int main(int argc, char** argv) {
  std::size_t free = 0;
  std::size_t total = 0;
  void* memory = nullptr;
  if (cudaMemGetInfo(&free, &total) != cudaSuccess) return 1;
  if (argc < 2) return std::printf("%zu\n", free >> 20) > 0 ? 0 : 1;
  if (cudaMalloc(&memory, free - (std::size_t{1} << 30)) != cudaSuccess) return 1;
  const std::ofstream sign{argv[1]};
  std::this_thread::sleep_for(std::chrono::seconds{20});
}
