#pragma once

// Sums of this many products of numbers up to 1,000 fit in 32 bits.
enum { kLongestPattern = 1024 };

// The most threads of a block.
enum { kLargestBlock = 1024 };

// The tuned kernel gives a warp a tile of the signal, and each thread a run of offsets in it. A run is odd,
// so that neighbouring threads read different banks.
enum { kWarp = 32, kRun = 13, kTile = kWarp * kRun };
