#include <set>

#include "core/analysis/findings.hpp"
#include "core/formats/run_file.hpp"
#include "core/narration/caption.hpp"
#include "core/narration/report.hpp"
#include "core/sources/local_source.hpp"
#include "core/sources/worker.hpp"
#include "tests/support/fakes.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/property.hpp"

namespace breakeven::testing {
namespace {

std::string recordedText() {
  Run run = emptyRun();
  addCurve(run, kCpu, [](double size) { return size * 1e-8; });
  addCurve(run, kCopies, [](double /*size*/) { return 5e-5; });
  return toJson(run);
}

class Sweep : public ::testing::Test {
 protected:
  breakeven::Run serve() {
    breakeven::Run run;
    bench.measured.clear();
    source.serve(request, Steering{}, [&](const Update& update) { apply(run, update); });
    return run;
  }

  static Edge crossoverOf(const breakeven::Run& run) {
    return findingsOf(fakeWorkload(), run).verdicts.at(0).wins.at(0).from.value_or(Edge{});
  }

  static breakeven::Run untilFinished(Worker& worker) {
    breakeven::Run run;
    for (bool finished = false; !finished; std::this_thread::yield()) {
      for (const auto& update : worker.drain()) {
        apply(run, update);
        finished = std::holds_alternative<Progress>(update) && std::get<Progress>(update).finished;
      }
    }
    return run;
  }

  std::string text = recordedText();
  std::array<Resource, 1> files{{{"lab/fake/default.breakeven", text}}};
  Recordings recordings{files, fakeCatalogue()};
  FakeBench bench;
  LocalSource source{fakeCatalogue(), bench, recordings};
  Request request = fakeWorkload().request();
};

TEST_F(Sweep, SpansTheRangeFirstAndThenClosesInOnTheCrossing) {
  const auto run = serve();
  const auto last = std::ranges::find(bench.measured, std::pair{kCpu, request.sizes.last});
  EXPECT_LE(last - bench.measured.begin(), 2 * 7);
  EXPECT_GE(std::ranges::count_if(
                run.points,
                [&](const Point& point) {
                  return point.path == kCpu &&
                         std::abs((static_cast<double>(run.sizeOf(point)) / FakeBench::kCrossover) - 1) <
                             0.13;
                }),
            2);
  EXPECT_NEAR(crossoverOf(run).estimate, FakeBench::kCrossover, 10);
  for (const Point& point : run.points) {
    const double distance =
        std::abs(std::log(static_cast<double>(run.sizeOf(point)) / FakeBench::kCrossover));
    const bool isBestCase = run.sizeOf(point) == request.sizes.last;
    if (distance < 0.05 || isBestCase) {
      EXPECT_TRUE(point.firm()) << run.sizeOf(point);
    }
    if (distance > 0.4 && !isBestCase) {
      EXPECT_EQ(point.rounds.size(), 1) << run.sizeOf(point);
    }
  }
}

TEST_F(Sweep, FindsACloseCrossoverBeforeTheSlowEndOfTheRange) {
  // The CPU takes 1.6 ms at 16,384, where it is just ahead.
  bench.slowdown = [](std::int64_t /*size*/) { return 100; };
  bench.gpuSlowdown = 160;
  request.sizes = parseSizes("2^8..2^18");
  serve();
  const auto placeOf = [&](std::int64_t size) {
    return std::ranges::find(bench.measured, std::pair{kCpu, size});
  };
  EXPECT_LT(placeOf(24'576), placeOf(request.sizes.last));
}

TEST_F(Sweep, KeepsEveryRoundAndTakesThemApartInTime) {
  const auto run = parseRun(toJson(serve()), fakeCatalogue());
  std::size_t rounds = 0;
  for (const Point& point : run.points) {
    rounds += point.rounds.size();
    for (std::size_t i = 1; i < point.rounds.size(); ++i)
      EXPECT_GE(point.rounds[i].at, point.rounds[i - 1].at + 0.3);
  }
  EXPECT_EQ(rounds, bench.measured.size());
}

TEST_F(Sweep, TheIntervalIsAsWideAsTheRoundsDiffer) {
  const Edge steady = crossoverOf(serve());
  EXPECT_LT(steady.high / steady.low, 1.13);
  bench.slowdown = [&](std::int64_t size) {
    return std::array{1.0, 0.75, 1.3}.at(std::ranges::count(bench.measured, std::pair{kCpu, size}) % 3);
  };
  request.fresh = true;
  const Edge moody = crossoverOf(serve());
  EXPECT_LE(moody.low, FakeBench::kCrossover / 1.3);
  EXPECT_GE(moody.high, FakeBench::kCrossover / 0.75);
}

TEST_F(Sweep, MeasuresAgainWhatOtherWorkTouchedAndSaysSoIfItLasts) {
  forAll([&] {
    const double start = bench.elapsed + (static_cast<double>(anyFrom(0, 20)) / 10);
    const double length = *rc::gen::element(0.1, 0.7, 2.0, 1e3);
    // The system's accounts show it, or only the cores' pace, which takes a calm moment to compare with.
    const bool accounted = length > 2 || anyFrom(0, 1) == 0;
    const auto busy = [&] { return start < bench.elapsed && bench.elapsed < start + length; };
    bench.slowdown = [&](std::int64_t /*size*/) { return busy() ? 2 : 1; };
    bench.load = [&] {
      return Round{.lostCores = busy() && accounted ? 1.0 : 0,
                   .reference = busy() && !accounted ? 2e-5 : 1e-5};
    };
    request.fresh = true;
    const auto run = serve();
    const auto isTrue = [](const CurvePoint& point) { return point.timing.median == point.size * 1e-9; };
    const bool saysBusy =
        headlineOf(fakeWorkload(), run, findingsOf(fakeWorkload(), run)).ends_with("(the machine was busy)");
    RC_ASSERT(saysBusy != std::ranges::all_of(curveOf(run, kCpu), isTrue));
    RC_ASSERT(length > 2 || !saysBusy);
    RC_ASSERT(saysBusy == isDisturbed(run));
  });
}

TEST_F(Sweep, ASizeThatABusyMomentRuledOutIsMeasuredAfterAll) {
  request.sizes = parseSizes("1e8,2e9");
  request.paths = {kCpu};
  const auto busy = [&] {
    return bench.measured.back().second == 100'000'000 &&
           std::ranges::count(bench.measured, bench.measured.back()) == 1;
  };
  bench.slowdown = [&](std::int64_t /*size*/) { return busy() ? 2 : 1; };
  bench.load = [&] { return Round{.lostCores = busy() ? 1.0 : 0, .reference = 1e-5}; };
  EXPECT_TRUE(serve().find(kCpu, 2'000'000'000)->ok());
}

TEST_F(Sweep, StaysFarBelowAWatchdogsLimit) {
  request.sizes = parseSizes("4e9,1e10");
  request.paths = {kCopies};
  bench.watchdog = true;
  const auto run = serve();
  EXPECT_TRUE(run.find(kCopies, 4'000'000'000)->ok());
  EXPECT_TRUE(mentions(run.find(kCopies, 10'000'000'000)->reason, "one launch could take about 1 s"));
}

TEST_F(Sweep, RepairsWhatABusyMomentSpoilt) {
  for (std::size_t start = 0; start < 28; start += 2) {
    bench.slowdown = [&](std::int64_t size) {
      const bool inner = size != request.sizes.first && size != request.sizes.last;
      return inner && bench.measured.size() > start && bench.measured.size() <= start + 6 ? 2 : 1;
    };
    request.fresh = true;
    const auto run = serve();
    EXPECT_NEAR(crossoverOf(run).estimate, FakeBench::kCrossover, 10) << start;
    for (const auto& point : curveOf(run, kCpu))
      EXPECT_DOUBLE_EQ(point.timing.median, point.size * 1e-9) << start;
  }
}

TEST_F(Sweep, KeepsABumpThatIsThereBothTimes) {
  bench.slowdown = [](std::int64_t size) { return size == 256 ? 2 : 1; };
  EXPECT_DOUBLE_EQ(serve().find(kCpu, 256)->timing.median, 2 * 256e-9);
  EXPECT_EQ(std::ranges::count(bench.measured, std::pair{kCpu, std::int64_t{256}}), 2);
}

TEST_F(Sweep, OneSlowRoundMovesNoPoint) {
  bench.slowdown = [&](std::int64_t size) {
    return std::ranges::count(bench.measured, std::pair{kCpu, size}) == 2 ? 2 : 1;
  };
  const auto run = serve();
  ASSERT_GT(bench.measured.size(), run.points.size());
  for (const auto& point : curveOf(run, kCpu)) EXPECT_DOUBLE_EQ(point.timing.median, point.size * 1e-9);
}

TEST_F(Sweep, MeasuresExactlyTheListedSizes) {
  request.sizes = parseSizes("7,50000");
  EXPECT_EQ(serve().points.size(), 4);
}

TEST_F(Sweep, MeasuresAWildPointAgainThoughItsSizeIsListed) {
  bench.slowdown = [&](std::int64_t size) {
    return size == 200 && std::ranges::count(bench.measured, std::pair{kCpu, size}) == 1 ? 1000 : 1;
  };
  request.sizes = parseSizes("100,200,400");
  EXPECT_DOUBLE_EQ(serve().find(kCpu, 200)->timing.median, 200e-9);
}

TEST_F(Sweep, MeasuresRungsThatAreOutOfOrderAgainTogether) {
  request.sizes = parseSizes("100");
  request.paths = {kResident};
  bench.gpuSlowdown = 2;
  serve();
  bench.gpuSlowdown = 1;
  request.paths = {kResident, kCopies};
  EXPECT_TRUE(inversionsOf(serve()).empty());
  EXPECT_EQ(bench.measured.size(), (2 * kFirmRounds) - 1);
}

TEST_F(Sweep, LetsTheFocusJumpTheQueue) {
  request.focus = 777;
  serve();
  EXPECT_EQ(bench.measured.front().second, 777);
}

TEST_F(Sweep, RemeasuresOnlyWhatAChangeAffects) {
  const auto first = serve();
  serve();
  EXPECT_TRUE(bench.measured.empty());
  request.settings["gpu-knob"] = 2;
  const auto changed = serve();
  for (const Point& point : first.points) {
    const Point* again = changed.find(point.path, first.sizeOf(point));
    const bool kept = again != nullptr && again->rounds.front() == point.rounds.front();
    EXPECT_EQ(kept, point.path == kCpu) << first.sizeOf(point);
  }
  request.fresh = true;
  const auto fresh = serve();
  EXPECT_EQ(fresh.points.size(), std::set(bench.measured.begin(), bench.measured.end()).size());
}

TEST_F(Sweep, GoesOnAfterAFailedPoint) {
  bench.failing = 64;
  bench.fitting = 500'000;
  const auto run = serve();
  EXPECT_EQ(run.find(kCopies, 64)->status, Status::Failed);
  EXPECT_EQ(run.find(kCopies, 64)->reason, "it broke");
  EXPECT_TRUE(run.find(kCpu, 64)->ok());
  EXPECT_TRUE(run.find(kCopies, 1 << 18)->ok());
  EXPECT_EQ(run.find(kCpu, 1 << 20)->status, Status::OutOfMemory);
}

TEST_F(Sweep, NeverMakesACallThatWouldBlowTheTimeLimit) {
  request.sizes = parseSizes("1e10");
  const auto run = serve();
  EXPECT_TRUE(mentions(run.find(kCpu, request.sizes.last)->reason, "one call would take about 10 s"));
  EXPECT_TRUE(run.find(kCopies, request.sizes.last)->ok());
  for (const auto& [path, size] : bench.measured) EXPECT_TRUE(path != kCpu || size < 2'500'000'000) << size;
}

TEST_F(Sweep, FallsBackOnTheRecordingAndSaysSo) {
  bench.problem = "no driver";
  auto run = serve();
  EXPECT_TRUE(mentions(run.notes.at(0), "No live GPU: no driver"));
  for (const auto& point : run.points)
    EXPECT_EQ(point.origin, point.path == kCpu ? Origin::Measured : Origin::Recorded);
  EXPECT_TRUE(mentions(provenanceOf(run), "Two machines"));
  EXPECT_NEAR(crossoverOf(run).estimate, 50'000, 50);

  request.recordedCpu = true;
  run = serve();
  EXPECT_TRUE(bench.measured.empty());
  EXPECT_FALSE(comparesTwoMachines(run));
  EXPECT_NEAR(crossoverOf(run).estimate, 5000, 5);
}

TEST_F(Sweep, KeepsTheLivePointsOfAGpuThatFailsLater) {
  serve();
  bench.problem = "it broke";
  breakeven::Run run;
  source.serve(request, Steering{}, [&](const Update& update) { breakeven::apply(run, update); });
  EXPECT_EQ(curveOf(run, kCopies).at(0).point->origin, Origin::Measured);
  EXPECT_EQ(run.notes.at(0), "No live GPU: it broke.");
}

TEST_F(Sweep, NamesTheSettingThatNoRecordingCovers) {
  request.gpu = "lab";
  request.settings["gpu-knob"] = 2;
  const auto run = serve();
  EXPECT_TRUE(mentions(run.notes.at(0), "No recording covers gpu-knob=2"));
  EXPECT_TRUE(curveOf(run, kCopies).empty());
  EXPECT_EQ(recordings.nearest(request), fakeWorkload().defaults());
}

TEST_F(Sweep, DoesNotDisownAPathThatLacksOneListedSize) {
  request.gpu = "lab";
  request.sizes = parseSizes("4096,2^40");
  const auto run = serve();
  EXPECT_TRUE(mentions(run.notes.at(0), "No recording covers “GPU with copies” at all of these sizes."));
}

TEST_F(Sweep, GivesAVerdictBetweenRecordedSizes) {
  request.gpu = "lab";
  request.sizes = {40'000, 60'000};
  EXPECT_NEAR(crossoverOf(serve()).estimate, 50'000, 50);
  request.sizes = parseSizes("40000");
  request.recordedCpu = true;
  const auto run = serve();
  EXPECT_TRUE(run.find(kCpu, 40'000)->interpolated);
  EXPECT_NEAR(run.find(kCpu, 40'000)->timing.median, 4e-4, 1e-9);
  EXPECT_EQ(findingsOf(fakeWorkload(), run).verdicts.size(), 1);
}

TEST_F(Sweep, NeverPassesARecordingOffAsALiveGpu) {
  bench.problem = "no driver";
  request.gpu = kGpuLive;
  EXPECT_EQ(serve().find(kCopies, 16)->status, Status::Skipped);
}

TEST_F(Sweep, AWorkerDropsTheUpdatesOfARedirectedJob) {
  bench.stuckAt = 4096;
  Worker worker{source};
  worker.submit(request);
  while (!bench.stuck) std::this_thread::yield();
  request.sizes = parseSizes("5");
  worker.submit(request);
  EXPECT_EQ(untilFinished(worker).points.size(), 2);
}

TEST_F(Sweep, ACancelledJobKeepsItsPointsAndReportsNoFailure) {
  bench.stuckAt = 4096;
  Worker worker{source};
  worker.submit(request);
  while (!bench.stuck) std::this_thread::yield();
  worker.cancel();
  const auto run = untilFinished(worker);
  EXPECT_TRUE(run.find(kCpu, 16)->ok());
  EXPECT_EQ(run.find(kCpu, 4096)->status, Status::Cancelled);
  EXPECT_TRUE(std::ranges::none_of(run.points, &Point::faulty));
}

TEST(Planner, PicksASizeStrictlyBetweenTwo) {
  EXPECT_EQ(sizeBetween(512, 1024), 768);
  EXPECT_EQ(sizeBetween(7, 8), std::nullopt);
  forAll([] {
    const auto low = anyFrom(1, 1'000'000);
    const auto high = low + anyFrom(2, *rc::gen::element(5, 1'000'000'000));
    const auto middle = sizeBetween(low, high).value_or(0);
    RC_ASSERT((low < middle && middle < high));
  });
}

}  // namespace
}  // namespace breakeven::testing
