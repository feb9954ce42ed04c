// The built-in kernels in the simulator.

#include "core/analysis/listing.hpp"
#include "core/analysis/roofline.hpp"
#include "core/formats/run_file.hpp"
#include "core/model/occupancy.hpp"
#include "core/narration/why.hpp"
#include "kernels/bench/verification.hpp"
#include "kernels/devices/kernel_files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/recorded.hpp"
#include "tests/support/simulated.hpp"

namespace breakeven::testing {
namespace {

class Counts : public ::testing::Test {
 protected:
  void SetUp() override {
    if (kernelPtx().empty()) GTEST_SKIP() << "this build was made without NVRTC";
  }
};

TEST_F(Counts, EveryBuiltInKernelRunsWithoutAFaultAndGivesTheRightResult) {
  for (const WorkloadInfo& workload : catalogue()) {
    for (const Path& path : workload.paths()) {
      if (path.route != Route::GpuResident || !workload.takesOwnKernel) continue;
      for (const Settings& settings : awkwardSettings(workload, Route::CpuSingle)) {
        const bool isBrief = workload.work(settings).amount() < 1e6 && number(settings, "size") != 2;
        if (!isBrief || amountOf(settings, "threads") > 0) continue;
        const Inspection found = simulated(workload.id, path.variant, settings);
        const std::string where =
            fmt::format("{} {} {}", workload.id, id(path), describe(workload, settings));
        EXPECT_FALSE(found.fault) << where << clauseOf(found.fault.value_or(Fault{}));
        EXPECT_EQ(found.obstacle, "") << where;
        EXPECT_FALSE(found.sampled) << where;
        EXPECT_NE(found.lines.empty(), found.library.empty()) << where;
      }
    }
  }
}

TEST_F(Counts, TheKernelsOfLargeSizesRunToo) {
  const Settings narrow{{"size", 4100}, {"inputs", 8}, {"outputs", 3}};
  for (const Inspection& found : {simulated("dense", "fused", narrow),
                                  simulated("dense", "", {{"size", 4099}, {"inputs", 259}, {"outputs", 3}}),
                                  simulated("solver", "", {{"size", 513}, {"iterations", 2}}),
                                  simulated("gemm", "registers", {{"size", 800}, {"k", 3}})}) {
    EXPECT_EQ(originOf(found, "it").ends_with("its result is right."), true) << headlineOf(found);
  }
}

TEST_F(Counts, EachMistakeOfTheClassicKernelsShowsAndItsCureHasNone) {
  const auto gravest = [](const char* id, const char* variant, const Settings& settings) {
    const std::vector<Waste> wastes = wastesOf(simulated(id, variant, settings));
    return wastes.empty() || !wastes.front().major ? Cause::Unknown : wastes.front().cause;
  };
  const Settings square{{"size", 256}};
  EXPECT_EQ(gravest("transpose", "naive", square), Cause::Uncoalesced);
  EXPECT_EQ(gravest("transpose", "tiled", square), Cause::BankConflicts);
  EXPECT_EQ(gravest("transpose", "padded", square), Cause::Unknown);
  EXPECT_EQ(gravest("transpose", "", square), Cause::Unknown);
  const Settings skewed{{"size", 65536}, {"skew", 90}};
  EXPECT_EQ(gravest("histogram", "global", skewed), Cause::Atomics);
  EXPECT_EQ(headlineOf(simulated("histogram", "global", {{"size", 65536}})),
            "Line 5: the atomic on counts[] makes 256 updates for each of its elements, and those of one "
            "element take turns");
  EXPECT_EQ(gravest("histogram", "coarsened", {{"size", 65536}}), Cause::Unknown);
  EXPECT_EQ(gravest("histogram", "", {{"size", 65536}}), Cause::Unknown);
}

TEST_F(Counts, ScansAndSumsOfManyBlocksAreRight) {
  for (const char* id : {"scan", "reduce"}) {
    for (const Variant& variant : findWorkload(catalogue(), id).variants) {
      if (variant.id == "cub") continue;
      EXPECT_TRUE(originOf(simulated(id, variant.id, {{"size", 70'001}}), "it").ends_with("is right."))
          << variant.id;
    }
  }
  EXPECT_TRUE(originOf(simulated("scan", "", {{"size", 300'001}}), "it").ends_with("is right."));
}

TEST_F(Counts, TheModelIsToldTheSectorsThatTheSimulatorCounts) {
  const std::vector<std::tuple<const char*, const char*, Settings>> calls{
      {"gemm", "uncoalesced", {{"size", 96}}},
      {"gemm", "uncoalesced", {{"size", 64}, {"m", 160}, {"k", 50}}},
      {"vector-add", "", {{"size", 65536}, {"stride", 2}}},
      {"vector-add", "", {{"size", 65536}, {"stride", 32}}},
      {"vector-add", "", {{"size", 65536}, {"stride", 4}, {"precision", "f64"}}}};
  for (auto [id, variant, settings] : calls) {
    const WorkloadInfo& workload = findWorkload(catalogue(), id);
    const double counted = simulated(id, variant, settings).requestedBytes / kSectorBytes;
    settings.merge(workload.defaults());
    EXPECT_NEAR(workload.demand(settings, variant).scatteredSectors / counted, 1, 0.03) << id;
  }
}

/// 128² threads are 512 warps, and each makes 128 loads from A and from B.
TEST_F(Counts, TheThreeProductsLoadWhatTheirIndicesSay) {
  const auto loads = [](const char* variant) {
    return totalsOf(simulated("gemm", variant, {{"size", 128}}).lines).loads;
  };
  constexpr double kRequests = 512 * 128;
  EXPECT_EQ(loads("naive").requests, 2 * kRequests);
  EXPECT_EQ(loads("naive").cost, (1 + 4) * kRequests);
  EXPECT_EQ(loads("uncoalesced").cost, (32 + 1) * kRequests);
  EXPECT_EQ(loads("uncoalesced").fewest, (4 + 1) * kRequests);
  EXPECT_EQ(loads("tiled").cost, (4 + 4) * kRequests / 16);
}

TEST_F(Counts, EachMistakeIsNamedWithItsLine) {
  EXPECT_EQ(headlineOf(simulated("gemm", "uncoalesced", {{"size", 64}})),
            "Line 9: the load from a[] touches 32 sectors where 4 would do");
  EXPECT_EQ(headlineOf(simulated("reduce", "atomic", {{"size", 4096}})),
            "Line 5: the atomic on total[] has 32 lanes at one address, and they take turns");
  EXPECT_TRUE(mentions(headlineOf(simulated("vector-add", "", {{"size", 4096}, {"stride", 4}})),
                       "touches 16 sectors where 4 would do"));
  for (const char* variant : {"naive", "tiled"})
    EXPECT_TRUE(wastesOf(simulated("gemm", variant, {{"size", 127}})).empty()) << variant;
  const auto lanes = [](const char* variant) {
    return totalsOf(simulated("raytrace", variant, {{"size", 48}}).lines).activeLanes();
  };
  EXPECT_LT(lanes("scattered"), lanes(""));
}

TEST_F(Counts, ASampleComesCloseToTheWholeLaunchAndGivesNoVerdict) {
  for (const auto& [workload, variant, size] : {std::tuple{"gemm", "tiled", 200},
                                                {"gemm", "uncoalesced", 150},
                                                {"solver", "simple", 70},
                                                {"reduce", "tree", 700'001}}) {
    const Inspection whole = simulated(workload, variant, {{"size", size}});
    const Inspection sample = simulated(workload, variant, {{"size", size}}, 4e5);
    ASSERT_TRUE(sample.sampled && !whole.sampled) << workload;
    EXPECT_NEAR(sample.requestedBytes / whole.requestedBytes, 1, 0.05) << workload;
    EXPECT_EQ(sample.launches, whole.launches);
    EXPECT_TRUE(mentions(originOf(sample, "it"), "does not show whether the result is right"));
  }
}

TEST_F(Counts, AHugeLaunchNeedsNoMemoryAndALibraryHasNoSource) {
  constexpr std::int64_t kElements = std::int64_t{1} << 36;
  EXPECT_EQ(simulated("vector-add", "", {{"size", kElements}}, kStepsAtOnce).requestedBytes,
            12.0 * kElements);
  EXPECT_EQ(simulated("gemm", "", {{"size", 4096}}).library, "cuBLAS");
  EXPECT_EQ(simulated("reduce", "cub", {}).library, "CUB");
  EXPECT_TRUE(mentions(simulated("vector-add", "", {{"size", kLargestQuantity}}).obstacle, "too large"));
}

TEST_F(Counts, WhyNamesTheLineAndTheRooflinePartsTheProducts) {
  Request request =
      requestFor("gemm", "64..2048", {"cpu-parallel", ":uncoalesced", ":naive", ":tiled", "gpu-resident"});
  request.countedSize = 1024;
  request.counting = Counting::All;
  const auto run = parseRun(toJson(recorded(request)), catalogue());
  const WorkloadInfo& workload = findWorkload(catalogue(), "gemm");
  const Explanation why = explain(workload, run, parsePath(":uncoalesced"), 1024).value_or(Explanation{});
  EXPECT_TRUE(mentions(
      whyOf(workload, run, why),
      "On line 9 of uncoalesced.cu, the load from a[] touches 32 sectors where 4 would do (simulated)."));

  double before = 0;
  const std::vector<Roof> roofs = rooflineOf(workload, run, 1024);
  for (const char* path : {":uncoalesced", ":naive", ":tiled", "gpu-resident"}) {
    const Point& point = *rooflinePointOf(run, parsePath(path), 1024);
    const double intensity = intensityOf(run, point);
    EXPECT_GT(intensity, 5 * std::exchange(before, intensity)) << path;
    const auto covers = [&](const Roof& roof) {
      return roof.gpu && 1.01 * roof.over(intensity) >= point.work.operations / point.timing.median;
    };
    EXPECT_TRUE(std::ranges::any_of(roofs, covers)) << path;
  }
  EXPECT_TRUE(mentions(placementOf(workload, run), "cuBLAS has no source"));
}

TEST(Warp, CostsFollowTheProgrammingGuide) {
  const auto at = [](AccessCost (*cost)(const WarpAccess&), int width, std::int64_t first, std::int64_t step,
                     LaneMask lanes = kAllLanes) {
    std::array<std::int64_t, kWarpLanes> addresses{};
    for (int lane = 0; lane < kWarpLanes; ++lane) addresses[lane] = first + (lane * step);
    const auto [actual, fewest] = cost({addresses, lanes, width});
    return std::pair{actual, fewest};
  };
  EXPECT_EQ(at(sectorsOf, 4, 256, 4), std::pair(4, 4));
  EXPECT_EQ(at(sectorsOf, 4, 260, 4), std::pair(5, 4));
  EXPECT_EQ(at(sectorsOf, 4, 0, 8), std::pair(8, 4));
  EXPECT_EQ(at(sectorsOf, 16, 0, 16), std::pair(16, 16));
  EXPECT_EQ(at(sectorsOf, 4, 0, 0), std::pair(1, 1));
  EXPECT_EQ(at(sectorsOf, 4, 0, 4096, 0b101), std::pair(2, 1));
  for (const auto& [words, degree] : {std::pair{0, 1}, {1, 1}, {2, 2}, {3, 1}, {16, 16}, {32, 32}, {33, 1}})
    EXPECT_EQ(at(wavefrontsOf, 4, 0, 4 * words), std::pair(degree, 1)) << words;
  EXPECT_EQ(at(wavefrontsOf, 1, 0, 1), std::pair(1, 1));
  EXPECT_EQ(at(wavefrontsOf, 8, 0, 8), std::pair(2, 2));
  EXPECT_EQ(at(wavefrontsOf, 8, 0, 16), std::pair(4, 2));
  EXPECT_EQ(at(turnsOf, 4, 64, 0, 0xFF), std::pair(8, 1));
  EXPECT_EQ(at(turnsOf, 4, 64, 4), std::pair(1, 1));
}

TEST(Warp, NoAccessCostsLessThanItsFewestOrMoreThanItsLanes) {
  forAll([] {
    const int width = 1 << anyFrom(0, 4);
    const std::int64_t reach = anyFrom(1, 2000);
    std::array<std::int64_t, kWarpLanes> addresses{};
    for (auto& address : addresses) address = width * anyFrom(0, reach);
    const WarpAccess access{addresses, static_cast<LaneMask>(anyFrom(1, kAllLanes)), width};
    for (const auto& [actual, fewest] : {sectorsOf(access), wavefrontsOf(access), turnsOf(access)})
      RC_ASSERT(1 <= fewest && fewest <= actual && actual <= std::popcount(access.lanes));
  });
}

TEST(Occupancy, NamesWhatLimitsIt) {
  using enum Occupancy::Limit;
  const auto of = [](int threads, int registers, std::int64_t shared) {
    const Occupancy occupancy = occupancyOf({"", threads, registers, shared});
    return std::pair{occupancy.share, occupancy.limit};
  };
  EXPECT_EQ(of(256, 32, 2048), std::pair(1.0, Warps));
  EXPECT_EQ(of(32, 32, 0), std::pair(0.5, Blocks));
  EXPECT_EQ(of(256, 64, 0), std::pair(0.5, Registers));
  EXPECT_EQ(of(256, 32, 48 * 1024), std::pair(0.5, SharedMemory));
  EXPECT_EQ(of(768, 32, 0), std::pair(0.75, Warps));
}

TEST(Listing, ADifferenceHoldsBothSourcesInOrder) {
  forAll([] {
    const auto anyFile = [] {
      std::vector<SourceFile> files{{"a.cu", ""}};
      for (auto lines = anyFrom(0, 12); lines > 0; --lines)
        files[0].text += fmt::format("x{};\n", anyFrom(0, 4));
      return files;
    };
    const auto before = anyFile();
    const auto after = anyFile();
    std::string old;
    std::string fresh;
    for (const auto& [line, text, change] : differenceOf(before, after)) {
      if (change != ListedLine::Change::Added) old += fmt::format("{}\n", text);
      if (change != ListedLine::Change::Removed) fresh += fmt::format("{}\n", text);
    }
    RC_ASSERT(old == before[0].text && fresh == after[0].text);
  });
}

}  // namespace
}  // namespace breakeven::testing
