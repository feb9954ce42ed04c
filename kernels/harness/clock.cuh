#pragma once

// The GPU's wall clock, in nanoseconds. Only CUDA has it.
__device__ unsigned long long readClock() {
  unsigned long long time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}
