enum { kRows = 8 };

#include "kernels/workloads/solver/tuned/columns.cuh"
