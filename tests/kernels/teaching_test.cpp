// The ladder, the lessons and the demos, on the recordings.

#include "core/analysis/explanation.hpp"
#include "core/analysis/roofline.hpp"
#include "core/base/resources.hpp"
#include "core/base/units.hpp"
#include "core/import/open.hpp"
#include "core/lessons/course.hpp"
#include "core/lessons/narration.hpp"
#include "core/narration/caption.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/recorded.hpp"

namespace breakeven::testing {
namespace {

TEST(Ladder, FallsWithEachCostThatIsCounted) {
  const WorkloadInfo& workload = findWorkload(catalogue(), "gemm");
  Request request = workload.request();
  request.paths = ladderPaths(workload, request);
  const auto run = recorded(request);
  const Ladder ladder = ladderAt(run, 2048, 0);
  const auto speedup = [](const Ladder& of, std::size_t rung) { return of.rungs.at(rung).speedups[1]; };
  for (const std::size_t rung : {0U, 1U, 3U}) EXPECT_GT(speedup(ladder, rung), speedup(ladder, rung + 1));
  EXPECT_GT(speedup(ladder, 5), speedup(ladder, 2));
  EXPECT_DOUBLE_EQ(speedup(ladder, 2), run.find({Route::CpuParallel}, 2048)->timing.median /
                                           run.find({Route::GpuCopies}, 2048)->timing.median);
  EXPECT_NEAR(speedup(ladderAt(run, 2048, 1000), 4), 1, 0.01) << "I/O drowns any gain";
  EXPECT_TRUE(mentions(sentenceOf(workload, run, ladder), "against all cores of the CPU"));
}

TEST(Ladder, NeverHasAnImpossibleOrder) {
  using enum Rung::Counts;
  for (const std::string gpu : {"h100", "h200"}) {
    for (const auto& workload : catalogue()) {
      Request request = workload.request();
      request.paths = ladderPaths(workload, request);
      const auto run = recorded(request, gpu);
      for (const auto& point : run.points) {
        const Ladder ladder = ladderAt(run, run.sizeOf(point), 0);
        for (const auto& [less, more] : {std::pair{NoWait, Kernel},
                                         {Kernel, Copies},
                                         {Copies, Allocation},
                                         {InfiniteCopies, Copies},
                                         {InfiniteProgram, Program}})
          EXPECT_TRUE(ladder[more].seconds == 0 || ladder[less].seconds <= ladder[more].seconds)
              << workload.id;
      }
    }
  }
}

TEST(Roofline, EachPointOfTheLessonLiesUnderARoofAndNearIt) {
  const LessonStep step = findLesson("roofline", catalogue()).steps.at(2);
  const WorkloadInfo& workload = findWorkload(catalogue(), step.request.workload);
  for (const std::string gpu : {"h100", "h200"}) {
    const auto run = recorded(step.request, gpu);
    for (const auto& point : run.points) {
      double roof = 0;
      for (const Roof& each : rooflineOf(workload, run, static_cast<double>(run.sizeOf(point)))) {
        const bool copies = each.slope == Roof::Slope::OrdinaryCopies;
        if (each.gpu == onGpu(point.path.route) && copies == (point.path.route == Route::GpuCopies))
          roof = std::max(roof, each.over(intensityOf(run, point)));
      }
      const double share = point.work.operations / point.timing.median / roof;
      EXPECT_TRUE(0.3 < share && share < 1.15) << gpu << ' ' << id(point.path) << ' ' << share;
    }
  }
}

TEST(Roofline, AMeasuredL1RoofTakesThePlaceOfTheFastestPoint) {
  auto run = recorded(requestFor("vector-add", "1Mi..64Mi", {"gpu-resident"}));
  Machine& machine = *std::ranges::find(run.machines, "h100", &Machine::id);
  const auto highest = [&] {
    return rooflineOf(findWorkload(catalogue(), "vector-add"), run, 1 << 22).back();
  };
  machine.gpuRoofs = Roofs{.memory = 1e12, .f32 = 5e13};
  EXPECT_EQ(highest().slope, Roof::Slope::Cache);
  machine.gpuRoofs = Roofs{.memory = 1e12, .f32 = 5e13, .l1 = 3e13};
  EXPECT_EQ(highest().slope, Roof::Slope::L1);
  EXPECT_EQ(highest().bandwidth, 3e13);
}

/// As the window would ask for it.
breakeven::Run played(const LessonStep& step, const std::string& gpu) {
  Request request = step.request;
  if (step.view == ChartKind::Code) {
    request.countedSize = step.ownSize();
    request.counting = Counting::All;
  }
  if (step.view == ChartKind::Ladder) {
    for (const auto& path : ladderPaths(findWorkload(catalogue(), request.workload), request))
      request.include(path);
  }
  return recorded(request, gpu);
}

TEST(Lessons, EveryClaimHoldsOnEveryRecording) {
  const auto lessons = builtInLessons(catalogue());
  EXPECT_EQ(lessons.size(), resourcesIn("lessons/").size());
  for (const auto& lesson : lessons) {
    EXPECT_TRUE(lesson.steps.front().predicts);
    for (const auto& step : lesson.steps) {
      for (const auto& gpu : Recordings{embeddedRecordings(), catalogue()}.ids()) {
        const WorkloadInfo& workload = findWorkload(catalogue(), step.request.workload);
        const auto run = played(step, gpu);
        const Findings findings = findingsOf(workload, run);
        const Scene scene{workload, run, findings, step.ownSize(), 100};
        const std::string text = narrate(step.text, scene);
        SCOPED_TRACE(fmt::format("{} on {}: {}", lesson.id, gpu, text));
        EXPECT_FALSE(step.claims.empty());
        EXPECT_EQ(objectionTo(step.claims, scene), "");
        EXPECT_FALSE(mentions(text, "{") || mentions(text, "no time") || mentions(text, "no two times"));
        EXPECT_EQ(std::ranges::count(run.points, Origin::Modelled, &Point::origin), 0);
        const auto traced = [&](const Point& point) {
          return point.path == step.path && run.sizeOf(point) == step.size && point.timeline.seconds > 0;
        };
        EXPECT_TRUE(step.view != ChartKind::Timeline || std::ranges::any_of(run.points, traced));
      }
    }
  }
}

TEST(Lessons, EachQuestionWithButtonsHasOneRightAnswer) {
  for (const auto& lesson : builtInLessons(catalogue())) {
    for (std::size_t i = 0; i + 1 < lesson.steps.size(); ++i) {
      const LessonStep& question = lesson.steps[i];
      const std::vector<OfferedGuess> offered = guessesFor(question.prediction);
      if (!question.predicts || offered.size() < 2) continue;
      const WorkloadInfo& workload = findWorkload(catalogue(), question.request.workload);
      const auto run = played(lesson.steps[i + 1], "h100");
      const Findings findings = findingsOf(workload, run);
      const auto isRight = [&](const OfferedGuess& each) {
        const std::string outcome =
            narrate("{guess}", {workload, run, findings, 1, each.guess, 0, false, &question});
        return mentions(outcome, "which is right") || mentions(outcome, "the nearest answer");
      };
      EXPECT_EQ(std::ranges::count_if(offered, isRight), 1) << question.text;
      const Scene unanswered{workload, run, findings, 1, std::nullopt, 0, false, &question};
      EXPECT_NE(narrate("{guess}", unanswered), "") << question.text;
    }
  }
}

TEST(Lessons, NeverIsRightOnlyWithoutAWin) {
  const auto outcome = [](const char* id) {
    const LessonStep step = findLesson(id, catalogue()).steps.at(1);
    const WorkloadInfo& workload = findWorkload(catalogue(), step.request.workload);
    const auto run = played(step, "h100");
    return narrate("{guess}", {workload, run, findingsOf(workload, run), step.ownSize(), kNever});
  };
  EXPECT_EQ(outcome("fill-the-gpu"), "You guessed never, which is right for these sizes.");
  EXPECT_TRUE(mentions(outcome("divergence"), "You guessed never, but “GPU resident: scattered"));
  EXPECT_TRUE(mentions(outcome("vram-cliff"), "but the cliff comes at"));
}

TEST(Lessons, TheCourseHasEveryDemoOnce) {
  std::multiset<std::string> listed;
  for (const Course::Unit& unit : course().units) listed.insert(unit.demos.begin(), unit.demos.end());
  for (const auto& workload : catalogue()) {
    for (const auto& demo : workload.demos) EXPECT_EQ(listed.erase(demo.id), 1) << demo.id;
  }
  EXPECT_TRUE(listed.empty());
}

TEST(Lessons, OnAPresetAStepHasItsFiguresOrSaysWhyNot) {
  for (const auto& lesson : builtInLessons(catalogue())) {
    for (const auto& step : lesson.steps) {
      const WorkloadInfo& workload = findWorkload(catalogue(), step.request.workload);
      const auto run = played(step, "rtx-4060");
      const Findings findings = findingsOf(workload, run);
      const Scene scene{workload, run, findings, step.size.value_or(1), 100};
      const std::string text = narrate(step.text, scene);
      EXPECT_FALSE(mentions(text, "{")) << text;
      const bool lacksFigure = mentions(text, "no time") || mentions(text, "no two times");
      if (!lacksFigure && step.view != ChartKind::Timeline) continue;
      EXPECT_NE(objectionTo(step.claims, scene), "") << text;
    }
  }
}

TEST(Lessons, TheRoundTripsHaveAComputePhase) {
  for (const std::string gpu : {"h100", "h200"}) {
    const auto run = recorded(requestFor("solver", "32..1024", {":round-trips"}), gpu);
    for (const auto& point : run.points)
      EXPECT_GT(point.phases[Phase::Compute], 0) << gpu << run.sizeOf(point);
  }
}

TEST(Demos, EachShowsWhatItSaysOnEveryRecording) {
  const std::map<std::string, std::string> claims{{"launch-overhead", "faster :graph :synced"},
                                                  {"vram-cliff", "vram-cliff"},
                                                  {"laptop-cliff", "vram-cliff"},
                                                  {"leftover-cliff", "vram-cliff"},
                                                  {"tiny-layer", "cause gpu-copies too-small"},
                                                  {"crossover", "crossover"},
                                                  {"fair-baseline", "faster cpu-single cpu-single:naive"},
                                                  {"fill-the-gpu", "faster cpu-single :serial"},
                                                  {"round-trips", "faster :readback :round-trips"},
                                                  {"divergence", "faster gpu-resident :scattered"}};
  for (const auto& workload : catalogue()) {
    for (const auto& demo : workload.demos) {
      for (const auto& gpu : Recordings{embeddedRecordings(), catalogue()}.ids()) {
        const auto run = recorded(workload.request(demo), gpu);
        const Findings findings = findingsOf(workload, run);
        const Scene scene{workload, run, findings, demo.size.value_or(middleSize(demo.sizes))};
        EXPECT_EQ(objectionTo(std::array{parseClaim(claims.at(demo.id))}, scene), "")
            << demo.id << " on " << gpu;
      }
    }
  }
}

TEST(Words, DataThatMovesIsNotCalledResident) {
  const auto captionFor = [](const Request& request) {
    const auto run = recorded(request);
    return paragraphOf(captionOf(findWorkload(catalogue(), request.workload), run)) +
           verdictIn(catalogue(), run);
  };
  EXPECT_FALSE(
      mentions(captionFor(requestFor("solver", "32..512", {"cpu-parallel", ":round-trips"})), "resident"));
  const std::string streamed =
      captionFor(requestFor("vector-add", "4Mi..256Mi", {"cpu-parallel", "gpu-resident"},
                            {{"vram-budget", 512 * kMiB}, {"over-budget", "stream"}}));
  EXPECT_FALSE(mentions(streamed, "GPU, data resident"));
  EXPECT_TRUE(mentions(streamed, "“GPU, resident or streamed”"));
  EXPECT_TRUE(mentions(streamed, "below 9 samples"));
}

TEST(Words, AWinAtTheLastSizeAloneIsNoTrend) {
  const auto run =
      recorded(requestFor("convolution", "100,3000", {"cpu-parallel", ":tiled"}, {{"filter", 9}}), "h200");
  EXPECT_EQ(headlineIn(catalogue(), run), "“GPU resident: tile with halo” beats the CPU at n = 3,000");
}

TEST(Words, ACurveSaysIfItUsedTf32) {
  const auto run =
      recorded(requestFor("gemm", "256..2048", {"cpu-parallel", "gpu-copies"}, {{"tf32", "on"}}));
  const Names names{findWorkload(catalogue(), "gemm"), run};
  EXPECT_EQ(names.label({Route::GpuCopies}), "GPU with copies, TF32");
  EXPECT_EQ(names.label({Route::CpuParallel}), "CPU, all cores");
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
                       "step 1: a lesson cannot use a program, a kernel"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "raytrace", "set": {"mesh": "a.obj"})"); }),
                       "a kernel, a mesh"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "gemm", "ask": "factor")"); }), "name two paths"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "gemm", "ask": "choice")"); }), "from 2 to 8"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "gemm", "ask": "line")"); }), "set `view` to code"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("sizes": "1..2")"); }), "must name a workload"));
  EXPECT_TRUE(mentions(refusal([&] { with(R"("workload": "gemm", "claims": ["faster :tiled"])"); }),
                       "takes 2 paths"));
  EXPECT_TRUE(
      mentions(refusal([&] { with(R"("workload": "gemm", "claims": ["timed :tiled"])"); }), "does not show"));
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
  EXPECT_EQ(headlineIn(catalogue(), run), "The GPU falls off the VRAM cliff at about 403M elements");
  EXPECT_EQ(run.machines.at(0).gpu.value_or(GpuInfo{}).multiprocessors, 132);
  EXPECT_EQ(run.points.back().vramLimit, 3 * kGiB);
}

}  // namespace

}  // namespace breakeven::testing
