#include "kernels/harness/clock.cuh"

__global__ void tellTime(unsigned long long* time) { *time = readClock(); }
