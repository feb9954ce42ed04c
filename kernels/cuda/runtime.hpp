#pragma once

// CUDA's resources as move-only values. Their destructors never throw.

#include <memory>

#include <cuda_runtime_api.h>

#include "kernels/contract/plan.hpp"

namespace breakeven::cuda {

[[noreturn]] void raise(cudaError_t error);

/// Throws OutOfMemory if memory ran out, and std::runtime_error for any other failure.
inline void check(cudaError_t error) {
  if (error != cudaSuccess) raise(error);
}

template <auto Destroy>
struct Destroyer {
  void operator()(auto* resource) const { static_cast<void>(Destroy(resource)); }
};

using DeviceMemory = std::unique_ptr<std::byte, Destroyer<cudaFree>>;
using PinnedMemory = std::unique_ptr<std::byte, Destroyer<cudaFreeHost>>;
using Stream = std::unique_ptr<CUstream_st, Destroyer<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, Destroyer<cudaEventDestroy>>;

DeviceMemory allocateDevice(Index bytes);
/// Mapped too: a kernel can use the same address.
PinnedMemory allocatePinned(Index bytes);
Stream makeStream();
Event makeEvent(unsigned flags = cudaEventDefault);

bool hasHappened(const Event& event);
/// Waits for the second event.
double secondsBetween(const Event& start, const Event& end);

void launchEmptyKernel(cudaStream_t stream);
/// Keeps the stream busy for a moment, so that the host can queue what follows before it starts.
void launchPause(cudaStream_t stream);

}  // namespace breakeven::cuda
