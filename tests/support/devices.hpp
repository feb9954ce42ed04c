#pragma once

// Tests that run once through CUDA and once through OpenCL. Each skips where it finds no device.

#include <gtest/gtest.h>

#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/local_bench.hpp"

namespace breakeven::testing {

inline constexpr GpuChoice kCuda;
inline constexpr GpuChoice kOpenCl{.openCl = true};

inline std::string apiOf(const GpuChoice& choice) { return choice.openCl ? "OpenCl" : "Cuda"; }

inline Point verifyOn(LocalBench& bench, const char* id, Settings settings,
                      const Path& path = {Route::GpuResident}) {
  const WorkloadInfo& workload = findWorkload(catalogue(), id);
  settings.merge(workload.defaults());
  return bench.verify(workload, settings, path);
}

class OnEachApi : public ::testing::TestWithParam<GpuChoice> {
 protected:
  void SetUp() override {
    if (const auto problem = bench.gpuProblem(GetParam())) GTEST_SKIP() << "needs a GPU: " << *problem;
  }

  LocalBench bench;
};

#define BREAKEVEN_ON_EACH_API(suite)                                                                  \
  INSTANTIATE_TEST_SUITE_P(Through, suite,                                                            \
                           ::testing::Values(breakeven::testing::kCuda, breakeven::testing::kOpenCl), \
                           [](const auto& each) { return breakeven::testing::apiOf(each.param); })

}  // namespace breakeven::testing
