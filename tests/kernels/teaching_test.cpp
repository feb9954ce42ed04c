// Explanations, the ladder and the lessons, on the recordings.

#include "core/analysis/explanation.hpp"
#include "core/analysis/ladder.hpp"
#include "core/files/open.hpp"
#include "core/lessons/lesson.hpp"
#include "core/lessons/narration.hpp"
#include "core/model/units.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/recorded.hpp"

namespace breakeven::testing {
namespace {

Explanation explained(const Request& request, double size) {
  const Run run = recorded(request);
  return explain(findWorkload(catalogue(), request.workload), run,
                 pointAt(curveOf(run, request.paths.back()), size).value_or(Point{}));
}

TEST(Why, TheFiveQuestionsGetTheirKnownCauses) {
  const auto tiny = explained(requestFor("dense", "1..256Ki", {"cpu-single", "gpu-resident"}), 1);
  EXPECT_EQ(tiny.bound, Bound::Launch);
  EXPECT_GT(tiny.remedy.value_or(Remedy{}).size, 1000);

  const auto cliff = explained(requestFor("vector-add", "1e8..1e9", {"gpu-resident"},
                                          {{"vram-budget", 4 * kGiB}, {"vram-taken", kGiB}}),
                               5e8);
  EXPECT_EQ(cliff.bound, Bound::Spill);
  EXPECT_TRUE(mentions(cliff.advice, "Free the arrays"));

  EXPECT_EQ(explained(requestFor("vector-add", "1k..64Mi", {"gpu-copies"}), 1 << 24).bound, Bound::Transfer);
  const auto trips = explained(requestFor("solver", "32..2048", {":round-trips"}), 1024);
  EXPECT_EQ(trips.bound, Bound::Transfer);
  EXPECT_EQ(trips.remedy.value_or(Remedy{}).path, parsePath(":readback"));

  Request epochs = requestFor("correlation", "1..8192", {"cpu-single", ":serial"});
  epochs.swept = "epochs";
  EXPECT_EQ(explained(epochs, 1024).bound, Bound::Threads);

  const auto unfair =
      explained(requestFor("gemm", "16..4096", {"cpu-single", "gpu-resident"}, {{"precision", "f64"}}), 1536);
  EXPECT_EQ(unfair.bound, Bound::Compute);
  EXPECT_TRUE(mentions(unfair.advice, "weak baseline"));

  EXPECT_EQ(explained(requestFor("vector-add", "1k..256Mi", {"gpu-resident"}), 1 << 28).bound, Bound::Memory);
}

TEST(Why, EveryRemedyIsAValidRequest) {
  for (const auto& workload : catalogue()) {
    Request request = workload.request();
    request.paths = workload.offeredPaths();
    const auto run = recorded(request);
    for (const auto& point : run.points) {
      const auto remedy = point.ok() ? explain(workload, run, point).remedy : std::nullopt;
      Request changed = request;
      if (remedy) apply(workload, *remedy, point.path, changed);
      EXPECT_NO_THROW(workload.check(changed)) << workload.id << ' ' << id(point.path);
    }
  }
}

TEST(Ladder, FallsWithEachCostThatIsCounted) {
  const WorkloadInfo& workload = findWorkload(catalogue(), "gemm");
  Request request = workload.request();
  request.paths = ladderPaths(workload, request);
  const auto run = recorded(request);
  const Ladder ladder = ladderAt(workload, run, 2048, 0);
  const auto speedup = [](const Ladder& of, std::size_t rung) { return of.rungs.at(rung).speedups[1]; };
  for (const std::size_t rung : {0U, 1U, 3U}) EXPECT_GT(speedup(ladder, rung), speedup(ladder, rung + 1));
  EXPECT_GT(speedup(ladder, 5), speedup(ladder, 2));
  EXPECT_DOUBLE_EQ(speedup(ladder, 2), run.find({Route::CpuParallel}, 2048)->timing.median /
                                           run.find({Route::GpuCopies}, 2048)->timing.median);
  EXPECT_NEAR(speedup(ladderAt(workload, run, 2048, 1000), 4), 1, 0.01) << "I/O drowns any gain";
  EXPECT_TRUE(mentions(ladder.sentence, "than all cores of the CPU, copies included"));
}

TEST(Lessons, AllHaveTheirFiguresOnARecordingAndOnAPreset) {
  const auto lessons = builtInLessons(catalogue());
  EXPECT_EQ(lessons.size(), 9);
  for (const auto& lesson : lessons) {
    EXPECT_TRUE(lesson.steps.front().predicts);
    for (const auto& step : lesson.steps) {
      for (const std::string gpu : {"h100", "rtx-4060"}) {
        const WorkloadInfo& workload = findWorkload(catalogue(), step.request.workload);
        const auto run = recorded(step.request, gpu);
        const Findings findings = findingsOf(workload, run);
        const std::string text = narrate(step.text, {workload, run, findings, step.size.value_or(1), 100});
        const bool needsMore = mentions(step.text, "{ladder}");
        EXPECT_FALSE(mentions(text, "{") || mentions(text, "no time") || mentions(text, "no two times"))
            << lesson.id << " on " << gpu << ": " << text;
        if (gpu != "h100" || needsMore) continue;
        EXPECT_EQ(std::ranges::count(run.points, Origin::Modelled, &Point::origin), 0)
            << lesson.id << ": " << text;
        const auto traced = [&](const Point& point) {
          return point.path == step.path && run.sizeOf(point) == step.size && point.timeline.seconds > 0;
        };
        EXPECT_TRUE(step.view != ChartKind::Timeline || std::ranges::any_of(run.points, traced))
            << lesson.id << ": " << text;
      }
    }
  }
}

TEST(Lessons, ReadBackAsTheyWereSaved) {
  for (auto lesson : builtInLessons(catalogue())) {
    lesson.id.clear();
    EXPECT_TRUE(parseLesson(toJson(lesson, catalogue()), catalogue()) == lesson) << lesson.title;
  }
}

TEST(Lessons, CanNeitherRunNorReadAnything) {
  const auto with = [](const char* fields) {
    return parseLesson(
        fmt::format(
            R"({{"format": "breakeven-lesson", "version": 1, "title": "", "steps": [{{"text": "", {}}}]}})",
            fields),
        catalogue());
  };
  const Request request =
      with(R"("workload": "gemm", "via": "rm x", "kernel": "a.cu", "gpu": "live")").steps.at(0).request;
  EXPECT_TRUE(request.via.empty() && !request.kernel);
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "gemm", "paths": [":own"])"); }),
                       "step 1: a lesson cannot use a kernel"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "raytrace", "set": {"mesh": "a.obj"})"); }),
                       "cannot use a kernel, a mesh"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("sizes": "1..2")"); }), "must name a workload"));
}

TEST(Lessons, OtherBracesStayText) {
  const WorkloadInfo& workload = findWorkload(catalogue(), "gemm");
  const auto run = recorded(workload.request());
  const Findings findings = findingsOf(workload, run);
  EXPECT_EQ(narrate("if (x) { y = {size}; } {time nowhere} {", {workload, run, findings, 64}),
            "if (x) { y = n = 64; } {time nowhere} {");
  EXPECT_TRUE(mentions(narrate("{guess}", {workload, run, findings, 64, 16}), "too small"));
}

TEST(Files, OneOfFormatVersion1OpensWhole) {
  const auto run = openRun(
      system::programFolder().parent_path() / "share/breakeven-tests/version-1.breakeven", catalogue());
  EXPECT_EQ(run.points.size(), 86);
  EXPECT_EQ(findingsOf(workloadOf(catalogue(), run), run).headline,
            "The GPU falls off the VRAM cliff at about 403M elements");
  EXPECT_EQ(run.machines.at(0).gpu.value_or(GpuInfo{}).multiprocessors, 132);
  EXPECT_EQ(run.points.back().vramLimit, 3 * kGiB);
}

}  // namespace

}  // namespace breakeven::testing
