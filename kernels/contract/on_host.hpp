#pragma once

// Lets the host's compiler read a .cuh file of plain CUDA C functions.

// NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's names.
#define __device__ inline
#define __align__(bytes) alignas(bytes)
// NOLINTEND(bugprone-reserved-identifier)
