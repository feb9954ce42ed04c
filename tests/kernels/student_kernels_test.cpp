// Kernels as students write them, right and wrong, in the simulator.

#include "core/base/plain_text.hpp"
#include "core/formats/kernel_file.hpp"
#include "tests/support/simulated.hpp"

namespace breakeven::testing {
namespace {

/// Its body starts on line 3, and has `i`, `t` and the thread's element `v`.
std::string summing(std::string_view body, std::string_view top = "", std::string_view sharedBytes = "0") {
  return fmt::format(R"(__global__ void sum(const float* x, float* total, int n) {{
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t; float v = i < n ? x[i] : 0;
  {}
}}
void launch(const float* x, float* total, int n) {{ sum<<<(n + 255) / 256, 256, {}>>>(x, total, n); }})",
                     body, sharedBytes)
      .insert(0, top);
}

constexpr std::string_view kTree = R"(__shared__ float s[256];
  s[t] = v;
  __syncthreads();
  for (int half = 128; half > 0; half /= 2) {
    if (t < half) s[t] += s[t + half];
    __syncthreads();
  }
  if (t == 0) atomicAdd(total, s[0]);)";

class StudentKernels : public WithNvrtc {
 protected:
  static void expectRight(const std::string& source, const char* workload = "reduce") {
    const SimulatedCheck check = checked(workload, source);
    EXPECT_FALSE(check.fault) << clauseOf(check.fault.value_or(Fault{})) << '\n' << source;
    EXPECT_EQ(check.obstacle, "") << source;
    EXPECT_GE(check.passed, 3) << source;
  }

  static void expectFault(const std::string& source, FaultKind kind, const std::string& words,
                          const char* workload = "reduce") {
    const Fault fault = checked(workload, source).fault.value_or(Fault{});
    EXPECT_EQ(id(fault.kind), id(kind)) << source;
    EXPECT_TRUE(mentions(clauseOf(fault), words));
  }

  /// One size is enough for what does not depend on it.
  static void expectRightAt(std::int64_t size, const std::string& source) {
    const Inspection found = counted("reduce", source, size);
    EXPECT_TRUE(mentions(originOf(found, "it"), "is right"))
        << headlineOf(found) << clauseOf(found.fault.value_or(Fault{})) << source;
  }
};

TEST_F(StudentKernels, EveryStarterAndEveryCopyOfATeachingKernelIsRight) {
  for (const WorkloadInfo& workload : catalogue()) {
    if (!workload.takesOwnKernel) continue;
    std::set<std::string> sources{starterKernel(workload)};
    for (const Path& path : workload.paths()) sources.insert(workload.editableCopy(path.variant));
    sources.erase("");
    for (const std::string& source : sources) expectRight(source, workload.id.c_str());
  }
}

TEST_F(StudentKernels, OrdinaryWaysOfWritingWork) {
  const std::string dynamic = replaced(kTree, "__shared__ float s[256]", "extern __shared__ float s[]");
  expectRightAt(777, summing(dynamic, "", "256 * sizeof(float)"));
  expectRightAt(
      777,
      summing("assert(n > 0); std::uint32_t k = i; if (k == ~0u) printf(\"%d\", i); atomicAdd(total, v);",
              "#include <cstdint>\n#include <cassert>\n#include <cstdio>\n"));
  expectRightAt(777,
                "__global__ void sum(float* x, float* total, size_t n) { extern __shared__ float s[]; int t "
                "= threadIdx.x;\n"
                "s[t] = 0; for (size_t i = t; i < n; i += 64) s[t] += x[i]; atomicAdd(total, s[t]); }\n"
                "__device__ void launchShape(int n, dim3& grid, dim3& block) { block = 64; }");
  expectRightAt(
      777,
      R"(namespace mine { template <int B> __global__ void part(const float* x, float* sums, int n, double scale) {
    float v = 0; for (int i = blockIdx.x; i < n; i += B) v += x[i] * scale; sums[blockIdx.x] = v; } }
    void launch(float* x, float* total, int n) { float* sums; cudaMalloc((void**)&sums, 7 * 4); // not<<<this>>>(one)
      mine::part<7>
        <<<7, 1>>>(x, sums, n, 2.0);
      mine::part<1><<<1, 1>>>(sums, total, 7, 0.5); cudaDeviceSynchronize(); cudaFree(sums); })");
}

TEST_F(StudentKernels, WarpsVoteShuffleAndSynchronise) {
  expectRightAt(777, summing("for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d); if (t % 32 "
                             "== 0) atomicAdd(total, v);"));
  expectRightAt(
      777,
      summing(
          "for (int d = 1; d < 8; d *= 2) { float o = __shfl_up_sync(~0u, v, d, 8); if (t % 8 >= d) v += o; }"
          "v = __shfl_sync(~0u, v, 7, 8); if (t % 8 == 3) atomicAdd(total, v);"));
  expectRightAt(777, summing(R"(int lane = t % 32;
    assert(__ballot_sync(~0u, lane < 5) == 31 && __all_sync(~0u, t < 256) && !__any_sync(~0u, t > 256));
    assert(__match_any_sync(~0u, lane / 16) == (lane < 16 ? 0xFFFFu : 0xFFFF0000u) && __reduce_add_sync(~0u, lane) == 496);
    assert(__shfl_xor_sync(~0u, double(lane), 1) == (lane ^ 1) && __syncthreads_count(t % 2) == 128 && !__syncthreads_and(t));
    __shared__ float s[256]; s[t] = v; __syncwarp(lane < 16 ? 0xFFFFu : 0xFFFF0000u); atomicAdd(total, s[t ^ 1]);)"));
}

TEST_F(StudentKernels, MathsAndEveryKindOfMemoryGiveTheirValues) {
  const std::string top = R"(__constant__ float w[3] = {1, 2, 4}; __device__ unsigned char bytes[256];
    __noinline__ __device__ double twice(double a, short b) { return a * b; }
    template <class T> bool near(T a, T b, T e) { return fabs(a - b) <= e * (1 + fabs(b)); }
    template <class T> bool holds(T u, T e) {
      return near(sin(u) * sin(u) + cos(u) * cos(u), T(1), e) && near(log(exp(u)), u, e) && near(pow(sqrt(u), T(2)), u, e) &&
             near(tan(atan(u)), u, e) && near(rsqrt(u) * sqrt(u), T(1), e) && near(sinh(u) / cosh(u), tanh(u), e) &&
             near(sin(u * T(1e22)) * sin(u * T(1e22)) + cos(u * T(1e22)) * cos(u * T(1e22)), T(1), e) && floor(-u) == -ceil(u);
    }
  )";
  expectRightAt(
      256, summing(R"(assert(holds(v + 1.5f, 2e-6f) && holds(v + 1.5, 1e-14) && twice(v, -2) == -2.0 * v);
    int own[9]; for (int k = 0; k < 9; ++k) own[k] = k * t; assert(own[t % 9] == t % 9 * t && w[t % 3] == 1 << t % 3);
    bytes[t] = t; assert((signed char)bytes[t] == (t < 128 ? t : t - 256) && -i / n == 0 && (i - n) % 7 <= 0);
    assert(__popc(n - 1) == 8 && __clz(n) == 23 && __ffs(n) == 9 && __brev(n) == 1 << 23 && __umul64hi(1ULL * n << 55, 6) == 3);
    assert(__float2int_rd(-n / 512.f) == -1 && __fadd_ru(n, 1e-9f) > n && int(-n / 100.0) == -2 && isnan(sqrtf(-n)));
    if (t < 64) { float4 f = ((const float4*)x)[t]; atomicAdd(total, f.x + f.y + f.z + f.w); })",
                   top));
}

TEST_F(StudentKernels, ALockAndAFenceAreNoRace) {
  expectRightAt(
      300, summing("while (atomicCAS(&lock, 0, 1) != 0) {} __threadfence(); *(volatile float*)total += v;"
                   "__threadfence(); atomicExch(&lock, 0);",
                   "__device__ int lock;"));
}

TEST_F(StudentKernels, CudasOwnHeadersWorkWhereTheyAreInstalled) try {
  expectRightAt(
      777,
      summing(R"(auto tile = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
    for (int d = 8; d > 0; d /= 2) v += tile.shfl_down(v, d); if (tile.thread_rank() == 0) atomicAdd(total, v);)",
              "#include <cstdint>\n#include <cooperative_groups.h>\n"));
} catch (const CompileError& error) {
  ASSERT_TRUE(mentions(error.what(), "open source file \"cooperative_groups.h\""));
  GTEST_SKIP() << "CUDA's headers are not installed";
}

TEST_F(StudentKernels, WhatAGpuHidesIsFoundWithItsLineAndThreads) {
  using enum FaultKind;
  expectRight(summing(kTree));
  expectFault(summing("atomicAdd(total, x[i]);"), OutOfBounds,
              "at size=1, on line 3, thread 1 of block 0 reads x[1], but x has 1 element");
  expectFault(summing(replaced(kTree, "s[256]", "s[128]")), OutOfBounds,
              "line 4, thread 128 of block 0 writes s[128], but s has 128 elements");
  expectFault(summing("total[-(1LL << 50)] = 0;"), OutOfBounds,
              "writes memory that is in none of the kernel's arrays");
  expectFault(summing("if (i == 0 && n > 9) v = ((const float4*)(x + 1))->y + ((const float4*)(x + 1))->x; "
                      "atomicAdd(total, v);"),
              Misaligned, "reads x[1]");
  expectFault(summing(replaced(kTree, "s[t] = v", "if (i < n) s[t] = v")), Unwritten,
              "line 7, thread 1 of block 0 reads s[1");
  expectFault(summing(replaced(kTree, "v;\n  __syncthreads();", "v;\n")), Race,
              "writes s[128], which thread 0 reads on line 7, with no __syncthreads() in");
  expectFault(summing(replaced(replaced(kTree, "    __syncthreads();", "if (half > 16) __syncthreads();"),
                               "__shared__", "volatile __shared__")),
              Race, "or __syncwarp()");
  expectFault(summing(replaced(kTree, "atomicAdd(total, s[0])", "*total += s[0]")), Race,
              "which thread 0 of block 0 writes on line 10, and blocks run in any order");
  expectFault(summing("if (i >= n) return; __syncthreads(); atomicAdd(total, v);"), Barrier,
              "thread 1 ends without reaching it");
  expectFault(summing("while (n > 100 && *(volatile float*)total < 5) {} atomicAdd(total, v);"), Endless,
              "at size=127, on line 3");
  expectFault(summing("assert(i < 300); atomicAdd(total, v);"), Assertion,
              "thread 44 of block 1 fails an assertion");
  expectFault(summing("if (i < 70000) atomicAdd(total, 0 * v);"), WrongResult,
              "element 0 is 0, but should be");
  expectFault(summing("if (i < n) { for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d); if (t "
                      "% 32 == 0) atomicAdd(total, v); }"),
              WrongResult,
              "on line 3, thread 0 of block 0 shuffles a value from lane 16, which takes no part");
}

TEST_F(StudentKernels, AnAtomicDoesNotOrderWhatIsBesideIt) {
  using enum FaultKind;
  const std::string inBlock =
      "__shared__ float s; if (t == 0) s = 0; __syncthreads(); atomicAdd(&s, v);\n"
      "__syncthreads(); if (t == 0) atomicAdd(total, s);";
  expectRight(summing(inBlock));
  expectFault(summing(replaced(inBlock, "0; __syncthreads();", "0;")), Race,
              "updates s[0], which thread 0 writes");
  expectFault(summing(replaced(inBlock, "\n__syncthreads();", "")), Race, "reads s[0], which thread");
  expectFault(summing("if (i == 0) *total = 0; __syncthreads(); atomicAdd(total, v);"), Race,
              "which thread 0 of block 0 writes on line 3, and blocks run in any order");
  const std::string lastReads =
      "atomicAdd(&whole, v); __syncthreads();\n"
      "if (blockIdx.x == gridDim.x - 1 && t == 0) { *total = whole; whole = 0; }";
  expectFault(summing(lastReads, "__device__ float whole;"), Race,
              "of block 0 updates on line 3, and blocks run in any order");
}

TEST_F(StudentKernels, ALaunchMayCallItselfAndTwoLevelsAreNotEnough) {
  const std::string levels = R"(__global__ void sum(const float* x, float* sums, int n) {
      int i = blockIdx.x * 1024 + threadIdx.x; if (i < n) atomicAdd(&sums[blockIdx.x], x[i]); }
    void launch(const float* x, float* total, int n) {
      if (n <= 1024) { sum<<<1, 1024>>>(x, total, n); return; }
      int blocks = (n + 1023) / 1024; float* sums; cudaMalloc(&sums, blocks * 4); cudaMemset(sums, 0, blocks * 4);
      sum<<<blocks, 1024>>>(x, sums, n); launch(sums, total, blocks); cudaFree(sums); })";
  expectRight(levels);
  expectFault(replaced(levels, "launch(sums, total", "sum<<<1, 1024>>>(sums, total"), FaultKind::WrongResult,
              "at size=1051003");
}

TEST_F(StudentKernels, AHistogramMustHoldTheMostBins) {
  const std::string source = starterKernel(findWorkload(catalogue(), "histogram"), "private");
  expectFault(replaced(source, "own[kMostBins]", "own[256]"), FaultKind::OutOfBounds, "bins=4096",
              "histogram");
}

TEST_F(StudentKernels, WhatIsLeftOverOrNeverWrittenIsNamed) {
  const std::string inTwoSteps = R"(__device__ float kept;
    __global__ void add(const float* x, float* to, int n) { int i = blockIdx.x * 64 + threadIdx.x; if (i < n) atomicAdd(TO, x[i]); }
    __global__ void copy(float* to, float* total) { *total = *TO; }
    void launch(const float* x, float* total, int n) {
      float* to; cudaMalloc(&to, 4); add<<<(n + 63) / 64, 64>>>(x, to, n); copy<<<1, 1>>>(to, total); })";
  expectFault(replaced(inTwoSteps, "TO", "&kept"), FaultKind::WrongResult,
              "at size=1, in a second call, element 0 is");
  expectFault(replaced(inTwoSteps, "TO", "to"), FaultKind::WrongResult, "new memory start as NaN");
}

TEST_F(StudentKernels, TheUsualChecksOfCudasCallsCompile) {
  expectRightAt(777, R"(#include <cstdio>
    #include <utility>
    #define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { \
      fprintf(stderr, "%s at %d\n", cudaGetErrorString(e), __LINE__); exit(EXIT_FAILURE); } } while (0)
    __host__ __device__ int up(int n) { return (n + 63) / 64; }
    __global__ void add(const float* x, float* to, int n) { int i = blockIdx.x * 64 + threadIdx.x; if (i < n) atomicAdd(to, x[i]); }
    __host__ void launch(const float* x, float* total, int n) {
      float* to; CHECK(cudaMalloc(&to, 4)); CHECK(cudaMemsetAsync(to, 0, 4));
      add<<<up(n), 64, 0, 0>>>(x, to, n); CHECK(cudaGetLastError());
      std::swap(to, total); add<<<1, 64>>>(total, to, 1); CHECK(cudaDeviceSynchronize()); })");
}

TEST_F(StudentKernels, ACompilersErrorSpeaksOfTheUsersOwnLines) {
  const auto errorWith = [](const char* from, const char* to) {
    return refusal([&] { compiled("reduce", replaced(summing("atomicAdd(total, v);"), from, to)); });
  };
  const std::string misspelt = errorWith("(x, total, n)", "(x, totl, n)");
  EXPECT_TRUE(mentions(misspelt, "mine.cu(5): error: identifier \"totl\" is undefined\n  void launch("));
  EXPECT_FALSE(mentions(misspelt, "breakeven::"));
  EXPECT_TRUE(mentions(errorWith("{ sum<<<", "{ cudaMemcpy(total, x, 4, cudaMemcpyDefault); sum<<<"),
                       "Breakeven makes the copies"));
  EXPECT_TRUE(mentions(errorWith("__global__", "#include <vector>\n__global__"), "use `breakeven-cli time`"));
  EXPECT_TRUE(mentions(errorWith("int n) { sum", "int m, int n) { sum"),
                       "needs void launch(const float* x, float* total, int n)"));
  EXPECT_TRUE(mentions(refusal([] { checked("reduce", replaced(summing(""), "(n + 255)", "n")); }),
                       "round each side up"));
}

TEST_F(StudentKernels, BankConflictsAndDivergenceAreCounted) {
  const auto headline = [](const char* step) {
    return headlineOf(counted("reduce",
                              summing(fmt::format("__shared__ float s[256]; s[t] = v;\n  for (int d = 1; d < "
                                                  "256; d *= 2) {{ __syncthreads();\n  {}\n  }}\n"
                                                  "  if (t == 0) atomicAdd(total, s[0]);",
                                                  step)),
                              2048));
  };
  EXPECT_TRUE(mentions(headline("if (2 * d * t < 256) s[2 * d * t] += s[2 * d * t + d];"),
                       "Line 5: the load from s[] has bank conflicts"));
  EXPECT_TRUE(mentions(headline("if (t % (2 * d) == 0) s[t] += s[t + d];"), "Line 5: only "));
}

TEST_F(StudentKernels, WhatItCannotDoIsRefusedWithTheReason) {
  const auto obstacle = [](const std::string& source) { return checked("reduce", source).obstacle; };
  EXPECT_EQ(obstacle(summing("__nanosleep(n); atomicAdd(total, v);")),
            "the simulator does not know the instruction nanosleep.u32, on line 3");
  EXPECT_TRUE(
      mentions(obstacle(summing("atomicAdd(total, f(n, v));",
                                "float f(int n, float v) { return n < 2 ? v : f(n / 2, v) * f(n / 3, 1); }")),
               "call themselves"));
  EXPECT_TRUE(
      mentions(refusal([] { compiled("reduce", summing("") + "int main() {}"); }), "breakeven-cli time"));
  EXPECT_TRUE(mentions(refusal([] { compiled("dense", "__global__ void layer() {}"); }),
                       "void launch(const float* x, const float* weights"));
  EXPECT_TRUE(mentions(refusal([] { checked("reduce", replaced(summing(""), " 256, 0", " 2048, 0")); }),
                       "blocks of 2048×1×1 threads"));
  EXPECT_TRUE(
      mentions(refusal([] { checked("reduce", replaced(summing(""), "{ sum<<<", "{ *total = 0; sum<<<")); }),
               "it runs on the host"));
}

}  // namespace
}  // namespace breakeven::testing
