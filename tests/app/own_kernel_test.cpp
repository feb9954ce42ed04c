#include "tests/support/programs.hpp"

namespace breakeven::testing {
namespace {

class OwnKernel : public Programs {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(system::programFolder().parent_path() / "lib/breakeven/cuda.so"))
      GTEST_SKIP() << "this build has no CUDA";
  }

  /// Runs the workload's starter, with one piece of it replaced.
  int race(const std::string& workload, const std::string& options, const std::string& from = "",
           const std::string& to = "") {
    cli("starter " + workload);
    std::string source = out;
    writeAtomically(scratch / "mine.cu", source.replace(source.find(from), from.size(), to));
    return cli(fmt::format("run {} --kernel mine.cu {}", workload, options));
  }
};

TEST_F(OwnKernel, EveryStarterCompilesWithoutAGpu) {
  for (const char* workload : {"vector-add", "reduce", "gemm"}) {
    EXPECT_EQ(race(workload, "--gpu h100 --sizes 256", "__global__", "#include <cuda_runtime.h>\n__global__"),
              0)
        << err;
    EXPECT_TRUE(mentions(out, "mine.cu compiles, but it takes a live GPU"));
  }
  EXPECT_EQ(cli("run dense --kernel mine.cu"), 2);
  EXPECT_TRUE(mentions(err, "choose from gemm, reduce, vector-add"));
}

TEST_F(OwnKernel, IsTheVerdictsSubjectWithoutACpuPathToo) {
  EXPECT_EQ(race("gemm", "--gpu h100 --sizes 256 --paths gpu-resident,:tiled"), 0) << err;
  EXPECT_TRUE(mentions(out, "Verdict: Your kernel has no times to compare"));
}

TEST_F(OwnKernel, ErrorsNameTheFileAndTheLine) {
  EXPECT_EQ(race("vector-add", "--gpu h100", "+= x[i]", "+= z[i]"), 2);
  EXPECT_TRUE(mentions(err, "mine.cu(7): error: identifier \"z\" is undefined"));
  EXPECT_EQ(race("vector-add", "--gpu h100", "float* y, int n", "double* y, int n"), 2);
  EXPECT_TRUE(mentions(err, "(const float* x, float* y, int n) = add"));
  EXPECT_EQ(race("reduce", "--gpu h100", "void sum(", "void total("), 2);
  EXPECT_TRUE(mentions(err, "\"sum\" is undefined"));
}

class OwnKernelOnGpu : public OwnKernel {
 protected:
  void SetUp() override {
    cli("devices");
    if (mentions(out, "gpu   none")) GTEST_SKIP() << "there is no GPU";
  }
};

TEST_F(OwnKernelOnGpu, ARightOneIsAVariantLikeAnyOther) {
  const std::string paths =
      "--paths "
      "cpu-parallel,:own,gpu-copies:own,gpu-allocating:own,gpu-pinned:own,gpu-pipelined:own,gpu-unsynced:"
      "own ";
  for (const auto& [workload, sizes] :
       {std::pair{"vector-add", "77,3000017"}, {"reduce", "77,100003"}, {"gemm", "33,1100"}}) {
    ASSERT_EQ(race(workload, paths + "--sizes " + sizes), 0) << out << err;
    EXPECT_FALSE(mentions(out, "skipped"));
    EXPECT_TRUE(mentions(out, "registers a thread, 0 B of shared memory a block, 100% occupancy"));
    EXPECT_TRUE(mentions(out, "your kernel"));
  }
  for (const std::string policy : {"spill", "stream"}) {
    EXPECT_EQ(race("gemm",
                   "--paths :own --sizes 700 --format csv --set vram-budget=3MB --set over-budget=" + policy),
              0)
        << out;
    EXPECT_TRUE(mentions(out, ":own,700,ok"));
  }
  EXPECT_EQ(race("gemm", "--paths :own --sizes 64 --debug --format csv"), 0);
  EXPECT_TRUE(mentions(out, "mine.cu with debug flags"));
}

TEST_F(OwnKernelOnGpu, AWrongOneGetsItsFirstWrongIndexAndNoTime) {
  EXPECT_EQ(race("vector-add", "--sizes 1024 --format csv", "y[i] += x[i]", "y[i] += i < 100 ? x[i] : 0"), 1);
  EXPECT_TRUE(mentions(out, ":own,1024,wrong-result,measured,,,"));
  EXPECT_TRUE(mentions(out, "at size=127, element 100 is "));
  EXPECT_TRUE(mentions(out, "but should be"));
  EXPECT_TRUE(mentions(out, "gpu-resident,1024,ok"));
  // It is right for every square matrix.
  EXPECT_EQ(race("gemm", "--sizes 64", "c[row * n + column]", "c[row * (k < n ? k : n) + column]"), 1);
  EXPECT_TRUE(mentions(out, "mine.cu is wrong"));
  EXPECT_TRUE(mentions(out, ", element "));
}

TEST_F(OwnKernelOnGpu, GuardZonesCatchAMissingBoundsCheck) {
  EXPECT_EQ(race("vector-add", "--sizes 1024", "if (i < n) ", ""), 1);
  EXPECT_TRUE(
      mentions(out, "at size=1, the kernel wrote to index 1 of its buffer number 2, which ends at index 0"));
  EXPECT_EQ(race("reduce", "--sizes 1024", "if (i < n) ", ""), 1);
  EXPECT_TRUE(mentions(out, "mine.cu is wrong"));
}

TEST_F(OwnKernelOnGpu, AnImpossibleShapeIsNamed) {
  EXPECT_EQ(race("gemm", "--sizes 64", "dim3(16, 16)", "dim3(64, 64)"), 2);
  EXPECT_TRUE(mentions(err, "blocks of 64×64×1 threads"));
}

TEST_F(OwnKernelOnGpu, AFaultEndsOnlyTheChildAndKeepsThePointsSoFar) {
  EXPECT_EQ(race("vector-add", "--sizes 100,2000000 --format csv", "if (i < n)",
                 "if (n > 1500000) y = nullptr;\n  if (i < n)"),
            1);
  EXPECT_TRUE(mentions(err, "mine.cu crashed at 2M elements, CUDA: an illegal memory access"));
  EXPECT_TRUE(mentions(out, ":own,100,ok"));
}

TEST_F(OwnKernelOnGpu, ASlowOneIsStopped) {
  // One thread sleeps for at most 16 seconds.
  EXPECT_EQ(race("vector-add", "--sizes 100", "if (i < n)",
                 "for (int k = 0; k < 8000 && i == 0; ++k) __nanosleep(1000000);\n  if (i < n)"),
            1);
  EXPECT_TRUE(mentions(err, "mine.cu timed out: one call ran for over 5 s"));
  EXPECT_EQ(race("vector-add", "--sizes 100"), 0) << err;
}

}  // namespace

}  // namespace breakeven::testing
