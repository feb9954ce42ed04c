#include "kernels/harness/clock.cuh"

// For the timeline: events around a kernel this short would take longer than it does.
__global__ void countAndStamp(int* counter, unsigned long long* stamp) {
  unsigned long long start = readClock();
  // Using the count makes the second reading wait for it.
  if (atomicAdd(counter, 1) == -1) return;
  stamp[1] = readClock();
  stamp[0] = start;
}
