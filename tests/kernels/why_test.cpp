// "Why", "Try" and "Show me", on the recordings and the presets.

#include "core/narration/why.hpp"

#include "core/narration/caption.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/recorded.hpp"

namespace breakeven::testing {
namespace {

struct Said {
  Cause cause = Cause::Unknown;
  std::string why;
  std::string advice;
  Remedy remedy;
};

Said saidOf(const Run& run, std::int64_t size) {
  const WorkloadInfo& workload = findWorkload(catalogue(), run.request.workload);
  const auto explanation = explain(workload, run, run.request.paths.back(), size);
  if (!explanation) return {.why = "(no explanation)"};
  return {explanation->cause, whyOf(workload, run, *explanation), adviceOf(workload, run, *explanation),
          explanation->remedy.value_or(Remedy{})};
}

Said said(const Request& request, std::int64_t size, const std::string& gpu = "h100") {
  return saidOf(recorded(request, gpu), size);
}

TEST(Why, CopiesThatTakeMostOfTheTimeAreAlwaysNamed) {
  const Said add = said(requestFor("vector-add", "4Mi", {"cpu-parallel", "gpu-copies"}), 1 << 22, "rtx-4060");
  EXPECT_EQ(add.cause, Cause::Copies);
  EXPECT_TRUE(mentions(add.why, "but even without them"));
  EXPECT_FALSE(mentions(add.advice, "Keep the data"));
  EXPECT_EQ(said(requestFor("solver", "1024", {"cpu-parallel", ":round-trips"}), 1024, "rtx-4060").cause,
            Cause::Copies);
  for (const char* policy : {"spill", "stream"}) {
    const Request large =
        requestFor("vector-add", "1e9", {"cpu-parallel", "gpu-copies"}, {{"over-budget", policy}});
    EXPECT_EQ(said(large, 1'000'000'000, "rtx-3050-laptop").cause, Cause::Copies) << policy;
  }
}

TEST(Why, ResidentDataThatLeftTheVramIsNamedWhateverTheKernelsShare) {
  constexpr std::int64_t kSize = 1 << 27;
  breakeven::Run run = recorded(requestFor("vector-add", "128Mi", {"cpu-parallel", "gpu-resident"},
                                           {{"vram-budget", 512 * kMiB}, {"over-budget", "stream"}}));
  Point& point = run.points.back();
  for (const double share : {0.1, 0.49, 0.51, 0.9}) {
    point.phases = {.overlapped = true};
    point.phases[Phase::Compute] = share * point.timing.median;
    point.phases[Phase::Upload] = 0.3 * point.timing.median;
    EXPECT_TRUE(mentions(saidOf(run, kSize).why, "50% of the data does not fit in VRAM")) << share;
  }
  point.phases.overlapped = false;
  point.evicted = true;
  EXPECT_TRUE(mentions(saidOf(run, kSize).why, "driver has moved 50% of the data"));
}

TEST(Why, TheFiveQuestionsGetTheirKnownCauses) {
  const Said tiny = said(requestFor("dense", "1..256Ki", {"cpu-single", "gpu-resident"}), 1);
  EXPECT_EQ(tiny.cause, Cause::TooSmall);
  EXPECT_GT(tiny.remedy.size, 100);

  const Said cliff = said(requestFor("vector-add", "1e8..1e9", {"gpu-resident"},
                                     {{"vram-budget", 4 * kGiB}, {"vram-taken", kGiB}}),
                          500'000'000);
  EXPECT_EQ(cliff.cause, Cause::Spill);
  EXPECT_TRUE(mentions(cliff.advice, "Free the arrays"));

  EXPECT_EQ(said(requestFor("vector-add", "1k..64Mi", {"cpu-parallel", "gpu-copies"}), 1 << 24).cause,
            Cause::Copies);
  const Said trips = said(requestFor("solver", "32..2048", {"cpu-parallel", ":round-trips"}), 1024);
  EXPECT_EQ(trips.cause, Cause::Copies);
  EXPECT_EQ(trips.remedy.path, parsePath(":readback"));

  Request epochs = requestFor("correlation", "1..8192", {"cpu-single", ":serial"});
  epochs.swept = "epochs";
  EXPECT_EQ(said(epochs, 1024).cause, Cause::FewThreads);

  const Said unfair =
      said(requestFor("gemm", "16..4096", {"cpu-single", "gpu-resident"}, {{"precision", "f64"}}), 1536);
  EXPECT_EQ(unfair.cause, Cause::Arithmetic);
  EXPECT_TRUE(mentions(unfair.advice, "weak baseline"));

  EXPECT_EQ(said(requestFor("vector-add", "1k..256Mi", {"gpu-resident"}), 1 << 28).cause, Cause::Memory);
}

TEST(Why, CopiesAreNotBlamedWhereTheResidentGpuLosesToo) {
  for (const auto& [workload, size] : {std::pair{"gemm", 30}, {"dense", 1}, {"vector-add", 1000}}) {
    for (const auto& paths :
         {std::vector{"cpu-parallel", "gpu-copies"}, {"cpu-parallel", "gpu-resident", "gpu-copies"}}) {
      const Said small = said(requestFor(workload, "1..4096", paths), size);
      EXPECT_EQ(small.cause, Cause::TooSmall) << workload;
      EXPECT_TRUE(mentions(small.advice, "more work") || mentions(small.advice, "to the CPU"))
          << small.advice;
    }
  }
  EXPECT_EQ(said(requestFor("gemm", "16..4096", {"cpu-parallel", "gpu-copies"}), 384).cause, Cause::Copies);
}

TEST(Why, F64IsACauseOnAConsumerCardOnly) {
  const Request request =
      requestFor("gemm", "16..4096", {"cpu-parallel", "gpu-copies"}, {{"precision", "f64"}});
  const Said consumer = said(request, 2048, "rtx-4060");
  EXPECT_EQ(consumer.cause, Cause::F64);
  EXPECT_EQ(consumer.remedy.settings, (Settings{{"precision", "f32"}}));
  EXPECT_NE(said(request, 2048, "a100").cause, Cause::F64);
}

TEST(Why, AdviceOnALaunchShapeNamesAllOfIt) {
  auto run = recorded(requestFor("vector-add", "1Mi", {"cpu-parallel", "gpu-resident"}));
  Point& point = run.points.back();
  point.settings["block"] = point.settings["grid"] = 1;
  point.timing = {0.0255, 0.0255, 0.0255, 3};
  point.phases[Phase::Compute] = 0.0255;
  const Said alone = saidOf(run, kMiB);
  EXPECT_EQ(alone.cause, Cause::FewThreads);
  EXPECT_EQ(alone.advice, "Set “Threads per block” back to auto and “Blocks” back to auto.");
}

TEST(Why, AWinIsExplainedAndSoIsItsLimit) {
  const Said win = said(requestFor("gemm", "16..4096", {"cpu-parallel", "gpu-copies"}), 4096);
  EXPECT_TRUE(mentions(win.why, "It wins since its kernel runs at"));
  EXPECT_TRUE(mentions(win.why, "What limits it now: copies take"));
}

TEST(Why, AKernelThatLosesByItsMistakeIsNotCalledTooSmall) {
  const Request request = requestFor("histogram", "256..64Mi", {"cpu-parallel", ":global"});
  EXPECT_EQ(said(request, 128 * kKiB).cause, Cause::Atomics);
  EXPECT_EQ(said(request, 1024).cause, Cause::TooSmall);
}

TEST(Why, ADeclaredMistakeIsNamed) {
  EXPECT_EQ(said(requestFor("gemm", "2048", {"cpu-parallel", ":uncoalesced"}), 2048).cause,
            Cause::Uncoalesced);
  EXPECT_EQ(said(requestFor("reduce", "16Mi", {"cpu-parallel", ":atomic"}), 1 << 24).cause, Cause::Atomics);
  EXPECT_EQ(said(requestFor("vector-add", "16Mi", {"gpu-resident"}, {{"stride", 32}}), 1 << 24).cause,
            Cause::Uncoalesced);
  const Request rays = requestFor("raytrace", "8..2048", {"cpu-parallel", ":scattered"});
  EXPECT_EQ(said(rays, 1024).cause, Cause::Divergence);
  EXPECT_TRUE(mentions(said(rays, 128).why, "can even help"));
  const Said naive = said(requestFor("gemm", "2048", {"cpu-parallel", ":naive"}), 2048);
  EXPECT_EQ(naive.cause, Cause::Unknown);
  EXPECT_TRUE(mentions(naive.why, "shares none of it"));
}

/// Calls `check` for each GPU point of each recorded run: among all of the run's paths, and beside the CPU
/// alone.
void forEveryRecordedPoint(
    const std::function<void(const WorkloadInfo&, const Run&, const Explanation&)>& check) {
  const Recordings recordings{embeddedRecordings(), catalogue()};
  for (const auto& gpu : recordings.ids()) {
    for (const auto& workload : catalogue()) {
      for (const auto& real : recordings.runs(gpu, workload.id)) {
        const Run whole = recorded(real.request, gpu);
        for (const auto& path : real.request.paths) {
          Request request = real.request;
          std::erase_if(request.paths,
                        [&](const Path& other) { return onGpu(other.route) && other != path; });
          const Run alone = recorded(request, gpu);
          for (const Run* run : {&whole, &alone}) {
            for (const auto& each : curveOf(*run, path)) {
              const auto size = std::llround(each.size);
              SCOPED_TRACE(
                  fmt::format("{}: {} {} at {}", gpu, settingsOf(workload, request), id(path), size));
              if (const auto explanation = explain(workload, *run, path, size))
                check(workload, *run, *explanation);
            }
          }
        }
      }
    }
  }
}

TEST(Why, NothingFarBelowBothRoofsIsBoundByEither) {
  forEveryRecordedPoint(
      [](const WorkloadInfo& workload, const breakeven::Run& run, const Explanation& explanation) {
        const Point& point = explanation.point;
        const Roofs roofs = gpuRoofsOf(run.machine(point.machine));
        const double kernel = explanation.kernelSeconds;
        if (explanation.cause == Cause::Memory) {
          EXPECT_GT(point.work.traffic / kernel, roofs.memory / 3);
        } else if (explanation.cause == Cause::Arithmetic) {
          EXPECT_GT(point.work.operations / kernel, std::min(roofs.f32, roofs.f64) / 3);
        }
        EXPECT_FALSE(mentions(whyOf(workload, run, explanation), " 0% "));
      });
}

TEST(ShowMe, ImprovesTheTimeOrTheRatioToTheCpu) {
  int shown = 0;
  // Neighbouring points mostly get the same remedy.
  std::optional<Request> asked;
  breakeven::Run after;
  forEveryRecordedPoint(
      [&](const WorkloadInfo& workload, const breakeven::Run& run, const Explanation& explanation) {
        const Point& before = explanation.point;
        // Waiting makes the time right, and so longer.
        if (!explanation.remedy || explanation.cause == Cause::Unsynced) return;
        const Remedy& remedy = *explanation.remedy;
        Request request = run.request;
        apply(workload, remedy, before.path, request);
        workload.check(request);
        const Path path = remedy.path.value_or(before.path);
        std::erase_if(request.paths, [&](const Path& other) { return onGpu(other.route) && other != path; });
        request.compare.reset();
        if (asked != request) after = recorded(request, run.request.gpu);
        asked = request;
        const auto size = static_cast<double>(remedy.size.value_or(run.sizeOf(before)));
        const auto seconds = medianAt(curveOf(after, path), size);
        const std::string advice = adviceOf(workload, run, explanation);
        ASSERT_TRUE(seconds) << advice;
        if (!remedy.size) {
          EXPECT_LT(seconds, before.timing.median) << advice;
        } else if (explanation.duel) {
          EXPECT_GT(duelAt(after, {.challenger = path}, size).value_or(Duel{.lead = -99}).lead,
                    explanation.duel->lead)
              << advice;
        }
        ++shown;
      });
  EXPECT_GT(shown, 3000);
}

}  // namespace
}  // namespace breakeven::testing
