enum { kRows = 128, kColumns = 32, kThreadRows = 4, kThreadColumns = 4 };

#include "kernels/workloads/gemm/tuned/registers.cuh"
