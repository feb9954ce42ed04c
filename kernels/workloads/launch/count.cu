// The least that a kernel can do and still prove that it ran.
__global__ void count(int* counter) { atomicAdd(counter, 1); }
