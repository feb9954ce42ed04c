#pragma once

#include <memory>

#include <cuda_runtime_api.h>

#include "kernels/contract/plan.hpp"

namespace breakeven::cuda {

/// C = A·B on row-major matrices: A is m×k, B is k×n.
template <class T>
struct MatrixProduct {
  const T* a;
  const T* b;
  T* c;
  Index m, n, k;
  Index pitchA, pitchB, pitchC;
};

/// cuBLAS, loaded at run time: linking it would slow every start, and the program would need it.
class Blas {
 public:
  /// Throws Unavailable if it is not installed. BREAKEVEN_CUBLAS can name the library's file.
  explicit Blas(cudaStream_t stream);
  Blas(const Blas&) = delete;
  Blas& operator=(const Blas&) = delete;
  ~Blas();

  /// `tf32` lets the tensor cores round f32 inputs to 10 bits of mantissa.
  template <class T>
  void multiply(const MatrixProduct<T>& product, bool tf32 = false);

 private:
  struct Api;
  std::unique_ptr<Api> api_;
};

}  // namespace breakeven::cuda
