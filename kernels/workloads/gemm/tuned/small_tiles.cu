enum { kRows = 32, kColumns = 32, kThreadRows = 2, kThreadColumns = 2 };

#include "kernels/workloads/gemm/tuned/registers.cuh"
