#include "kernels/cuda/blas.hpp"

#include <cstdlib>

#include <cublas_v2.h>

#include "core/system/system.hpp"

namespace breakeven::cuda {
namespace {

std::string libraryName() {
  const char* named = std::getenv("BREAKEVEN_CUBLAS");
  return named != nullptr ? named : fmt::format("libcublas.so.{}", CUBLAS_VER_MAJOR);
}

}  // namespace

#define BREAKEVEN_BLAS_FUNCTION(name) library.symbol<decltype(name)>(#name)

struct Blas::Api {
  system::Library library{libraryName()};
  decltype(&cublasSgemm_v2_64) sgemm = BREAKEVEN_BLAS_FUNCTION(cublasSgemm_v2_64);
  decltype(&cublasDgemm_v2_64) dgemm = BREAKEVEN_BLAS_FUNCTION(cublasDgemm_v2_64);
  decltype(&cublasSetMathMode) setMathMode = BREAKEVEN_BLAS_FUNCTION(cublasSetMathMode);
  decltype(&cublasGetStatusString) describe = BREAKEVEN_BLAS_FUNCTION(cublasGetStatusString);
  std::unique_ptr<cublasContext, decltype(&cublasDestroy_v2)> handle{
      nullptr, BREAKEVEN_BLAS_FUNCTION(cublasDestroy_v2)};

  void check(cublasStatus_t status) const {
    if (status == CUBLAS_STATUS_ALLOC_FAILED) throw OutOfMemory{"cuBLAS could not allocate its workspace"};
    if (status != CUBLAS_STATUS_SUCCESS)
      throw std::runtime_error{fmt::format("cuBLAS: {}", describe(status))};
  }
};

Blas::Blas(cudaStream_t stream) : api_{std::make_unique<Api>()} {
  cublasHandle_t handle = nullptr;
  api_->check(api_->BREAKEVEN_BLAS_FUNCTION(cublasCreate_v2)(&handle));
  api_->handle.reset(handle);
  api_->check(api_->BREAKEVEN_BLAS_FUNCTION(cublasSetStream_v2)(handle, stream));
}

Blas::~Blas() = default;

template <class T>
void Blas::multiply(const MatrixProduct<T>& product, bool tf32) {
  const T one = 1;
  const T zero = 0;
  const auto gemm = std::get<std::is_same_v<T, double>>(std::pair{api_->sgemm, api_->dgemm});
  api_->check(api_->setMathMode(api_->handle.get(), tf32 ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH));
  // cuBLAS is column-major, so it sees the transposes: Cᵀ = Bᵀ·Aᵀ.
  api_->check(gemm(api_->handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, product.n, product.m, product.k, &one,
                   product.b, product.pitchB, product.a, product.pitchA, &zero, product.c, product.pitchC));
}

template void Blas::multiply(const MatrixProduct<float>&, bool);
template void Blas::multiply(const MatrixProduct<double>&, bool);

}  // namespace breakeven::cuda
