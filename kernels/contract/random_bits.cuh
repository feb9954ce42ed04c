#pragma once

// A counter-based generator: the bits depend on the seed and the index alone. It ends in MurmurHash3's
// finaliser.
__device__ unsigned hashOf(unsigned seed, unsigned index) {
  unsigned bits = index + (seed + 1) * 0x9E3779B9U;
  bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
  return bits ^ (bits >> 16);
}
