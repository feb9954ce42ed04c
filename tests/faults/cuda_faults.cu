// The linker puts these between the CUDA module and the CUDA runtime. Environment variables say what goes
// wrong.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

namespace {

long setting(const char* name) {
  return std::getenv(name) == nullptr ? 0 : std::strtol(std::getenv(name), nullptr, 10);
}

struct Ledger {
  long made = 0;
  long alive = 0;
  ~Ledger() { static_cast<void>(std::fprintf(stderr, "allocations left: %ld\n", alive)); }
} ledger;

template <class Allocate>
cudaError_t allocate(Allocate real) {
  const cudaError_t error = ++ledger.made == setting("FAULT_ALLOCATION") ? cudaErrorMemoryAllocation : real();
  ledger.alive += error == cudaSuccess ? 1 : 0;
  return error;
}

__global__ void writeTo(int* address) { *address = 1; }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker picks these names.
extern "C" {

cudaError_t __real_cudaMalloc(void** memory, size_t bytes);
cudaError_t __real_cudaHostAlloc(void** memory, size_t bytes, unsigned flags);
cudaError_t __real_cudaFree(void* memory);
cudaError_t __real_cudaFreeHost(void* memory);
cudaError_t __real_cudaGetDeviceCount(int* count);
cudaError_t __real_cudaDriverGetVersion(int* version);

cudaError_t __wrap_cudaMalloc(void** memory, size_t bytes) {
  if (static_cast<long>(bytes) == setting("FAULT_POISON_BYTES")) writeTo<<<1, 1>>>(nullptr);
  if (static_cast<long>(bytes) == setting("FAULT_WAIT_BYTES")) {
    const std::ofstream sign{"waiting"};
    for (int tick = 0; tick < 400 && !std::filesystem::exists("taken"); ++tick)
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
  return allocate([&] { return __real_cudaMalloc(memory, bytes); });
}

cudaError_t __wrap_cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return allocate([&] { return __real_cudaHostAlloc(memory, bytes, flags); });
}

cudaError_t __wrap_cudaFree(void* memory) {
  --ledger.alive;
  return __real_cudaFree(memory);
}

cudaError_t __wrap_cudaFreeHost(void* memory) {
  --ledger.alive;
  return __real_cudaFreeHost(memory);
}

cudaError_t __wrap_cudaGetDeviceCount(int* count) {
  return setting("FAULT_OLD_DRIVER") != 0 ? cudaErrorInsufficientDriver : __real_cudaGetDeviceCount(count);
}

cudaError_t __wrap_cudaDriverGetVersion(int* version) {
  *version = 11040;
  return setting("FAULT_OLD_DRIVER") != 0 ? cudaSuccess : __real_cudaDriverGetVersion(version);
}
}
// NOLINTEND(bugprone-reserved-identifier)
