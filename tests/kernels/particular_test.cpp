// What single workloads promise beyond the shared tests.

#include "core/formats/run_file.hpp"
#include "core/sources/local_source.hpp"
#include "core/system/file_io.hpp"
#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/local_bench.hpp"
#include "kernels/workloads/correlation/definition.hpp"
#include "kernels/workloads/raytrace/scene.hpp"
#include "kernels/workloads/vector_add/definition.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace breakeven::testing {
namespace {

Settings withDefaults(const WorkloadInfo& workload, Settings settings) {
  settings.merge(workload.defaults());
  return settings;
}

void expectSameMaxima(LocalBench& bench, const std::vector<Path>& paths) {
  const WorkloadInfo& workload = findWorkload(catalogue(), "correlation");
  for (const char* dependent : {"false", "true"}) {
    // More epochs than the GPU has chunks, and than one block does in a launch.
    const Settings settings = withDefaults(
        workload, {{"size", 467}, {"pattern", 29}, {"epochs", 17'011}, {"dependent", dependent}});
    const auto maximaOf = [&](const Path& path) {
      std::vector<int> maxima;
      const Point point = bench.verify(workload, settings, path, [&](const Job& /*job*/, const Piece& host) {
        maxima.assign(host.data<int>(correlation::kMaxima), host.data<int>(correlation::kMaxima) + 17'011);
      });
      EXPECT_TRUE(point.ok()) << id(path) << ": " << point.reason;
      return maxima;
    };
    const auto expected = maximaOf({Route::CpuSingle});
    for (const auto& path : paths)
      EXPECT_TRUE(maximaOf(path) == expected) << id(path) << ", dependent=" << dependent;
  }
}

TEST(Correlation, TheCpuPathsGiveTheSameMaxima) {
  LocalBench bench;
  expectSameMaxima(bench, {{Route::CpuParallel}});
}

using GpuCorrelation = OnEachApi;
BREAKEVEN_ON_EACH_API(GpuCorrelation);

TEST_P(GpuCorrelation, EveryVariantGivesTheSameMaxima) {
  constexpr auto kRoute = Route::GpuResident;
  expectSameMaxima(bench, {{kRoute}, {kRoute, "serial"}, {kRoute, "per-epoch"}, {kRoute, "one-block"}});
}

TEST(VectorAdd, NoticesOneSkippedStepInThousands) {
  LocalBench bench;
  const WorkloadInfo& workload = findWorkload(catalogue(), "vector-add");
  constexpr Index kSize = 100;
  std::vector<float> oneStepShort(kSize);
  const auto at = [&](std::int64_t intensity, const std::function<void(float*)>& inspect) {
    return bench.verify(
        workload, withDefaults(workload, {{"size", kSize}, {"intensity", intensity}}), {Route::CpuSingle},
        [&](const Job& /*job*/, const Piece& host) { inspect(host.data<float>(vector_add::kY)); });
  };
  ASSERT_TRUE(at(4094, [&](const float* y) { std::copy_n(y, kSize, oneStepShort.begin()); }).ok());
  EXPECT_EQ(at(4096, [&](float* y) { std::ranges::copy(oneStepShort, y); }).status, Status::WrongResult);
}

TEST(Raytrace, FourInFivePrimaryRaysHitExactlyTheTrianglesAskedFor) {
  LocalBench bench;
  const WorkloadInfo& workload = findWorkload(catalogue(), "raytrace");
  const auto pictures = bench.pictures(workload, withDefaults(workload, {{"size", 100}}), Steering{});
  const std::string& title = pictures.at(0).title;
  EXPECT_GE(std::stoi(title.substr(title.find(';') + 1)), 80) << title;
  EXPECT_TRUE(pictures.at(1).heatMap);
  EXPECT_EQ(raytrace::sceneOf(workload.defaults())->triangles.size(), 100'000);
}

TEST(Raytrace, TracesAMeshAndSavesOnlyItsName) {
  const Scratch scratch;
  writeAtomically(
      scratch / "Roof.OBJ",
      "\xEF\xBB\xBFv 0 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 0 1 0\r\n\r\nv 1 2 1\r\nf 1 2 3 4\r\nf -1 3 4\r\n");
  EXPECT_EQ(raytrace::readMesh((scratch / "Roof.OBJ").string()).size(), 3);

  LocalBench bench;
  const Recordings none{{}, catalogue()};
  Request request = findWorkload(catalogue(), "raytrace").request();
  request.sizes = parseSizes("33");
  request.paths = {{Route::CpuSingle}};
  request.settings["mesh"] = (scratch / "Roof.OBJ").string();
  breakeven::Run run;
  LocalSource source{catalogue(), bench, none};
  const auto serve = [&] {
    source.serve(request, Steering{}, [&](const Update& update) { apply(run, update); });
  };
  serve();
  EXPECT_TRUE(run.points.at(0).ok()) << run.points.at(0).reason;
  EXPECT_TRUE(mentions(toJson(run), "\"Roof.OBJ\""));
  EXPECT_FALSE(mentions(toJson(run), "/Roof"));

  const double footprint = run.points.at(0).work.footprint;
  writeAtomically(scratch / "Roof.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const auto earlier = std::filesystem::file_time_type::clock::now() - std::chrono::hours{1};
  std::filesystem::last_write_time(scratch / "Roof.OBJ", earlier);
  serve();
  EXPECT_LT(run.points.at(0).work.footprint, footprint) << "an edited mesh is measured again";
}

TEST(Raytrace, ReadsContinuedLinesAndCommentsAfterAFace) {
  const Scratch scratch;
  writeAtomically(scratch / "a.obj",
                  "# from C:\\\nv 0 0 0\nv 2 0 \\\r\n 0\nv 2 1 0 # a corner\nv 0 1 0\nf 1 2 \\\n 3 \\ \n4\nf "
                  "1 2 3 # the roof\nf 1 3 4#last");
  EXPECT_EQ(raytrace::readMesh((scratch / "a.obj").string()).size(), 4);
}

TEST(Raytrace, AMeshThatVanishesKeepsItsFolderOutOfTheReason) {
  const Scratch scratch;
  writeAtomically(scratch / "gone.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  LocalBench bench;
  const Recordings none{{}, catalogue()};
  Request request = findWorkload(catalogue(), "raytrace").request();
  request.sizes = parseSizes("33");
  request.paths = {{Route::CpuSingle}};
  request.settings["mesh"] = (scratch / "gone.obj").string();
  breakeven::Run run;
  LocalSource{catalogue(), bench, none}.serve(request, Steering{}, [&](const Update& update) {
    std::filesystem::remove(scratch / "gone.obj");
    apply(run, update);
  });
  EXPECT_TRUE(mentions(run.points.at(0).reason, "cannot read gone.obj"));
}

TEST(Gemm, ItsErrorIsMeasuredInSinglePrecision) {
  LocalBench bench;
  const auto errorIn = [&](const char* precision) {
    return verifyOn(bench, "gemm", {{"size", 300}, {"precision", precision}}, {Route::CpuSingle}).error;
  };
  EXPECT_NEAR(std::log10(errorIn("f32")), -6.7, 0.7);
  EXPECT_EQ(errorIn("f64"), 0);
}

TEST(Raytrace, NamesWhatIsWrongWithAMesh) {
  const Scratch scratch;
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "no faces"},
      {"size,time\n1,2\n", "no faces"},
      {"v 0 0 0\nv 1 0 0\nf 1 2 9\n", "does not have"},
      {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 3 9\n", "does not have"},
      {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 0 1 2\n", "Line 4"},
      {"v 1 1 1\nf 1 1 1\n", "one point"}};
  for (const auto& [text, cause] : cases) {
    writeAtomically(scratch / "bad.obj", text);
    EXPECT_TRUE(mentions(refusal([&] { raytrace::readMesh((scratch / "bad.obj").string()); }), cause))
        << text;
  }
  EXPECT_TRUE(
      mentions(refusal([&] { raytrace::readMesh((scratch / "none.obj").string()); }), "No such file"));
}

}  // namespace
}  // namespace breakeven::testing
