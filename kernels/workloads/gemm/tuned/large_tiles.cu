enum { kRows = 128, kColumns = 64, kThreadRows = 8, kThreadColumns = 4 };

#include "kernels/workloads/gemm/tuned/registers.cuh"
