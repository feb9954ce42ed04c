#include "kernels/cuda/runtime.hpp"

namespace breakeven::cuda {

void raise(cudaError_t error) {
  // Clears the error, unless it has poisoned the context.
  static_cast<void>(cudaGetLastError());
  if (error == cudaErrorMemoryAllocation) throw OutOfMemory{"CUDA could not allocate the memory"};
  throw std::runtime_error{fmt::format("CUDA: {}", cudaGetErrorString(error))};
}

DeviceMemory allocateDevice(Index bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, static_cast<std::size_t>(bytes)));
  return DeviceMemory{static_cast<std::byte*>(memory)};
}

PinnedMemory allocatePinned(Index bytes) {
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, static_cast<std::size_t>(bytes), cudaHostAllocMapped));
  return PinnedMemory{static_cast<std::byte*>(memory)};
}

Stream makeStream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream{stream};
}

Event makeEvent(unsigned flags) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags));
  return Event{event};
}

bool hasHappened(const Event& event) {
  const cudaError_t state = cudaEventQuery(event.get());
  if (state != cudaErrorNotReady) check(state);
  return state == cudaSuccess;
}

double secondsBetween(const Event& start, const Event& end) {
  float milliseconds = 0;
  check(cudaEventSynchronize(end.get()));
  check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()));
  return milliseconds * 1e-3;
}

}  // namespace breakeven::cuda
