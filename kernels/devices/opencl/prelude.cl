// The CUDA that portable kernels may use, in OpenCL's words.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define __global__ __kernel
#define __device__ static
#define __shared__ __local
#define __restrict__ restrict
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define ALONG_EACH_AXIS(number) ((uint3)((uint)number(0), (uint)number(1), (uint)number(2)))
#define threadIdx ALONG_EACH_AXIS(get_local_id)
#define blockIdx ALONG_EACH_AXIS(get_group_id)
#define blockDim ALONG_EACH_AXIS(get_local_size)
#define gridDim ALONG_EACH_AXIS(get_num_groups)

// For integers only.
#define atomicAdd atomic_add
#define atomicMax atomic_max

#define __float_as_int as_int
#define fabsf fabs
#define floorf floor
#define fmaxf fmax
#define fminf fmin
#define sqrtf sqrt
