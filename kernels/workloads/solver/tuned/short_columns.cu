enum { kRows = 2 };

#include "kernels/workloads/solver/tuned/columns.cuh"
