#pragma once

#include "kernels/contract/random_bits.cuh"

// What the shuffle after an epoch is seeded with. Epochs that are `dependent` use the maximum that they
// found.
__device__ unsigned seedAfter(int epoch, int maximum, int dependent) {
  return hashOf(dependent ? maximum : 0, epoch);
}

// The place, up to i, that a Fisher-Yates shuffle swaps with place i.
__device__ int partnerOf(unsigned seed, int i) {
  return (int)(((unsigned long long)hashOf(seed, i) * (i + 1)) >> 32);
}
