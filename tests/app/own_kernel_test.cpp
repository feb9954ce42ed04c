#include "tests/support/programs.hpp"

namespace breakeven::testing {
namespace {

class OwnKernel : public Programs {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(system::moduleFile("nvrtc"))) GTEST_SKIP() << "this build has no NVRTC";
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

TEST_F(OwnKernel, EveryStarterIsCheckedWithoutAGpu) {
  for (const char* workload : {"vector-add", "reduce", "gemm"}) {
    EXPECT_EQ(race(workload, "--gpu h100 --sizes 256", "__global__", "#include <cuda_runtime.h>\n__global__"),
              0)
        << err;
    EXPECT_TRUE(mentions(out, "awkward sizes in the simulator, but it takes a live GPU to time it"));
  }
  EXPECT_EQ(cli("run transfer --kernel mine.cu"), 2);
  EXPECT_TRUE(mentions(err, "transfer has no kernel"));
}

TEST_F(OwnKernel, OneThatWritesOnlyZerosIsWrongWithoutAGpu) {
  EXPECT_EQ(race("gemm", "--gpu h100 --sizes 64", "] = sum", "] = 0"), 1);
  EXPECT_TRUE(mentions(
      out,
      "Verdict: Your kernel is wrong, so it gets no time.\nIn the simulator at size=1, element 0 is 0, but"));
}

TEST_F(OwnKernel, InspectPrintsEachLinesCounts) {
  ASSERT_EQ(cli("inspect vector-add --path :simple --size 1024 --format csv"), 0) << err;
  EXPECT_TRUE(
      out.starts_with("line,load_requests,load_sectors,store_requests,store_sectors,shared_requests,shared_"
                      "wavefronts,active_lanes,"));
  EXPECT_TRUE(mentions(out, "\n4,64,256,32,128,0,0,32,"));
  ASSERT_EQ(cli("inspect gemm --size 64 --path :tiled --against :naive"), 0) << err;
  EXPECT_TRUE(mentions(out, "+    4    __shared__ real tileOfA"));
  EXPECT_TRUE(mentions(out, "Sectors loaded               41k     4,096"));
  EXPECT_EQ(shell("breakeven-cli starter gemm --path :uncoalesced >a.cu && breakeven-cli inspect gemm "
                  "--kernel a.cu --size 64"),
            0);
  EXPECT_TRUE(mentions(out, "^ The load from a[] touches 32 sectors where 4 would do."));
}

TEST_F(OwnKernel, GradeGivesEachFileARowWhateverTheOthersDo) {
  const auto submit = [&](const char* name, const char* from, const char* to) {
    cli("starter vector-add");
    writeAtomically(scratch / name, out.replace(out.find(from), std::string_view{from}.size(), to));
  };
  submit("=a.cu", "const float* x", "float* x");
  submit("b.cu", "if (i < n) ", "");
  submit("c.cu", "+= x[i]", "+= z[i]");
  submit("d.cu", "if (i < n)", "while (i < n)");
  EXPECT_EQ(cli("grade vector-add =a.cu b.cu c.cu d.cu e.cu --gpu none --format csv"), 1) << err;
  for (const char* row : {"file,status,", R"("'=a.cu",ok,)", R"("b.cu",out-of-bounds,)",
                          R"("c.cu",does-not-compile,)", R"("d.cu",endless,)", R"("e.cu",refused,)"})
    EXPECT_TRUE(mentions(out, row));
  EXPECT_EQ(cli("grade vector-add =a.cu --gpu none"), 0) << err;
}

TEST_F(OwnKernel, IsTheVerdictsSubjectWithoutACpuPathToo) {
  EXPECT_EQ(race("gemm", "--gpu h100 --sizes 256 --paths gpu-resident,:tiled"), 0) << err;
  EXPECT_TRUE(mentions(out, "Verdict: Your kernel has no times to compare"));
}

TEST_F(OwnKernel, ErrorsNameTheFileAndTheLine) {
  EXPECT_EQ(race("vector-add", "--gpu h100", "+= x[i]", "+= z[i]"), 2);
  EXPECT_TRUE(mentions(err, "mine.cu(7): error: identifier \"z\" is undefined"));
  EXPECT_EQ(race("vector-add", "--gpu h100", "float* y, int n", "double* y, int n"), 2);
  EXPECT_TRUE(
      mentions(err, "argument of type \"float *\" is incompatible with parameter of type \"double *\""));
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
  for (const char* copy : {"reduce --path :tree", "dense", "solver", "correlation", "raytrace", "launch"}) {
    const std::string workload{std::string_view{copy}.substr(0, std::string_view{copy}.find(' '))};
    EXPECT_EQ(shell(fmt::format(
                  "breakeven-cli starter {} >a.cu && breakeven-cli grade {} a.cu --size 300 --gpu live", copy,
                  workload)),
              0)
        << out << err;
    EXPECT_TRUE(mentions(out, "The built-in kernels take"));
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
  EXPECT_TRUE(mentions(out, "at size=127 k=1"));
}

TEST_F(OwnKernelOnGpu, GuardZonesCatchAMissingBoundsCheck) {
  // The simulator does not know __nanosleep, and so leaves the kernel to the GPU.
  EXPECT_EQ(race("vector-add", "--sizes 1024", "if (i < n) ", "__nanosleep(1); "), 1);
  EXPECT_TRUE(
      mentions(out, "at size=1, the kernel wrote to index 1 of its buffer number 2, which ends at index 0"));
  EXPECT_EQ(race("vector-add", "--sizes 100,2000000", "if (i < n)", "if (i < n && i < 1500000)"), 1);
  EXPECT_TRUE(mentions(out, "Verdict: Your kernel is wrong at 2M elements"));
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
