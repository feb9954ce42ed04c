// What nvcc compiles for each file of kernels. The build defines KERNEL_FILE and `real`, and includes the
// workload's constants.h first.

#include <cuda_pipeline_primitives.h>

// Kernels are found by their plain names.
extern "C" {
#include KERNEL_FILE  // NOLINT(bugprone-suspicious-include)
}
