// The what-if model against the recordings. docs/model.md gives the figures that these print.

#include <fstream>

#include <gtest/gtest.h>

#include "core/analysis/statistics.hpp"
#include "core/base/units.hpp"
#include "core/narration/caption.hpp"
#include "kernels/bench/verification.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/recorded.hpp"

namespace breakeven::testing {
namespace {

Point modelled(const char* gpu, Request request, const WhatIf& whatIf = {}) {
  request.whatIf = whatIf;
  return recorded(request, gpu).points.at(0);
}

struct Errors {
  std::map<std::string, std::vector<double>> byGroup;
  std::vector<std::pair<std::string, double>> crossovers;
};

void compareCrossovers(const WorkloadInfo& workload, const Run& real, const Run& predicted, Errors& errors) {
  for (const Route route : {Route::GpuResident, Route::GpuCopies}) {
    const auto edgeOf = [&](const Run& run) {
      // The model's doubt would hide a crossing that its curve has.
      Run sure = run;
      for (Point& point : sure.points) {
        if (point.origin == Origin::Modelled) point.timing.low = point.timing.high = point.timing.median;
      }
      const auto crossover = judge(sure, {std::nullopt, {route}}).crossover();
      return crossover ? crossover->estimate : 0;
    };
    if (edgeOf(real) == 0 || real.request.settings != workload.defaults()) continue;
    errors.crossovers.emplace_back(
        fmt::format("{} by {}, {}: {:.0f} against {:.0f}", workload.id, real.request.swept, id(route),
                    edgeOf(predicted), edgeOf(real)),
        std::abs((edgeOf(predicted) / edgeOf(real)) - 1));
  }
}

/// Every GPU point of a recording that the model describes, against the model of that card beside the same
/// CPU times.
Errors errorsAgainst(const std::string& recording, const std::string& gpu) {
  const Recordings recordings{embeddedRecordings(), catalogue()};
  Model model{recordings};
  Errors errors;
  for (const auto& workload : catalogue()) {
    for (const auto& real : recordings.runs(recording, workload.id)) {
      Run predicted = real;
      std::erase_if(predicted.points, [](const Point& point) { return onGpu(point.path.route); });
      for (const auto& point : real.points) {
        if (!point.ok() || !onGpu(point.path.route)) continue;
        Request one = real.request;
        one.gpu = gpu;
        one.sizes = {real.sizeOf(point), real.sizeOf(point), {real.sizeOf(point)}};
        const Point guess =
            model.curve(workload, one, *whatif::presetOfRecording(recording), point.path).at(0);
        predicted.add(guess);
        if (!guess.ok()) continue;
        const bool large = point.path.route == Route::GpuResident && point.work.footprint > 256 * kMiB &&
                           point.overflow == 0 && point.work.operations < point.work.traffic;
        for (const auto& group : {std::string{"all"}, workload.id, std::string{id(point.path.route)},
                                  std::string{large ? "memory-bound" : ""}}) {
          if (!group.empty())
            errors.byGroup[group].push_back(std::abs((guess.timing.median / point.timing.median) - 1));
        }
      }
      compareCrossovers(workload, real, predicted, errors);
    }
  }
  for (auto& [group, values] : errors.byGroup) {
    std::ranges::sort(values);
    fmt::print("{} {:<16} {:>5} points, median {:.1f}%, 90th percentile {:.0f}%\n", gpu, group, values.size(),
               100 * median(values), 100 * values[values.size() * 9 / 10]);
  }
  for (const auto& [what, error] : errors.crossovers)
    fmt::print("{} crossover of {}: {:.0f}%\n", gpu, what, 100 * error);
  return errors;
}

TEST(Model, FollowsASweptBudget) {
  Request request = findWorkload(catalogue(), "vector-add").request();
  request.swept = "vram-budget";
  request.sizes = parseSizes("1Mi,1Gi");
  request.paths = {{Route::GpuResident}};
  const auto points = recorded(request, "t4").points;
  EXPECT_GT(points.at(0).timing.median, 5 * points.at(1).timing.median);
  EXPECT_EQ(points.at(0).vramLimit, kMiB);
}

TEST(Model, DataThatFitsTheLastCacheOutrunsTheMemory) {
  const auto rate = [](const char* gpu, const char* size) {
    const Point point = modelled(gpu, requestFor("vector-add", size, {"gpu-resident"}));
    return point.work.traffic / point.phases[Phase::Compute] / findPreset(gpu)->memory;
  };
  EXPECT_GT(rate("rtx-4090", "4Mi"), 3.5);
  EXPECT_LT(rate("rtx-4090", "16Mi"), 1);
  EXPECT_LT(rate("t4", "4Mi"), 1);
}

TEST(Model, FasterMemorySpeedsUpOnlyTheKernelsThatWaitForIt) {
  const auto gain = [](const char* path) {
    const Request request = requestFor("reduce", "128Mi", {path});
    return modelled("h100-model", request).timing.median / modelled("h200-model", request).timing.median;
  };
  EXPECT_GT(gain("gpu-resident"), 1.3);
  EXPECT_LT(gain(":divergent"), 1.03);
}

/// For the H100's resident points that have such a demand.
void expectWithinHalfAgain(const char* id, const char* what, bool (*isOfInterest)(const Demand&)) {
  const Recordings recordings{embeddedRecordings(), catalogue()};
  Model model{recordings};
  const WorkloadInfo& workload = findWorkload(catalogue(), id);
  std::vector<double> factors;
  for (const auto& real : recordings.runs("h100", id)) {
    for (const Point& point : real.points) {
      if (!point.ok() || point.path.route != Route::GpuResident) continue;
      if (!isOfInterest(workload.demandOf(point))) continue;
      Request one = real.request;
      one.sizes = parseSizes(std::to_string(real.sizeOf(point)));
      const Point guess = model.curve(workload, one, *whatif::presetOfRecording("h100"), point.path).at(0);
      ASSERT_TRUE(guess.ok()) << guess.reason;
      factors.push_back(std::exp(std::abs(std::log(guess.timing.median / point.timing.median))));
      EXPECT_LT(factors.back(), 1.5) << breakeven::id(point.path) << " at "
                                     << describe(workload, with(one.settings, one.swept, real.sizeOf(point)))
                                     << ": " << guess.timing.median << " for " << point.timing.median;
    }
  }
  ASSERT_GT(factors.size(), 30);
  fmt::print("h100 {} {}: {} points, median {:.2f}×, worst {:.2f}×\n", id, what, factors.size(),
             median(factors), std::ranges::max(factors));
}

// No recording of a stride is fitted.
TEST(Model, UncoalescedAccessesAreWithinHalfAgainOfTheRecordings) {
  const auto scatters = [](const Demand& demand) { return demand.scatteredSectors > 0; };
  for (const char* id : {"vector-add", "gemm"}) expectWithinHalfAgain(id, "uncoalesced", scatters);
}

TEST(Model, GivesNoTeachingKernelATimeWithoutARecordingOfIt) {
  std::vector<Resource> files{embeddedRecordings().begin(), embeddedRecordings().end()};
  std::erase_if(files, [](const Resource& file) { return file.path.starts_with("h100/transpose/"); });
  const Recordings recordings{files, catalogue()};
  Model model{recordings};
  const auto pointOf = [&](const char* path) {
    Request request = requestFor("transpose", "512", {path});
    request.gpu = "h100-model";
    return model
        .curve(findWorkload(catalogue(), "transpose"), request, *findPreset(request.gpu), parsePath(path))
        .at(0);
  };
  EXPECT_EQ(pointOf(":padded").reason, "the model has no recording of this kernel to go by");
  const Timing tuned = pointOf("gpu-resident").timing;
  EXPECT_NEAR(tuned.high / tuned.median, 1.7, 1e-9);
}

TEST(Model, FitsTheCardThatItIsCalibratedOn) {
  EXPECT_LT(median(errorsAgainst("h100", "h100-model").byGroup.at("all")), 0.10);
}

void expectCrossovers(const Errors& errors, std::string_view named) {
  int found = 0;
  for (const auto& [what, error] : errors.crossovers) {
    if (!what.starts_with(named)) continue;
    EXPECT_LT(error, 0.25) << what;
    ++found;
  }
  EXPECT_GT(found, 0) << named;
}

// Some crossovers miss, where two curves run side by side; docs/model.md names them.
TEST(Model, PredictsAnH200FromItsPublishedFigures) {
  const Errors errors = errorsAgainst("h200", "h200-model");
  EXPECT_LT(median(errors.byGroup.at("all")), 0.10);
  EXPECT_LT(median(errors.byGroup.at("gpu-resident")), 0.10);
  EXPECT_LT(median(errors.byGroup.at("gpu-pinned")), 0.10);
  EXPECT_LT(median(errors.byGroup.at("memory-bound")), 0.02);
  const auto near =
      std::ranges::count_if(errors.crossovers, [](const auto& one) { return one.second < 0.25; });
  EXPECT_GT(3 * near, 2 * std::ssize(errors.crossovers));
}

TEST(Model, PredictsAllOfAnH200WithItsOwnHostsCosts) {
  const Errors errors = errorsAgainst("h200", "h200");
  EXPECT_LT(median(errors.byGroup.at("all")), 0.10);
  expectCrossovers(errors, "gemm");
}

TEST(Model, MeetsTheQuestionsThatItWasNotFittedTo) {
  const double laptop =
      modelled("rtx-3050-laptop", requestFor("vector-add", "2e8", {"gpu-resident"})).timing.median;
  EXPECT_LT(std::max(laptop / 0.015, 0.015 / laptop), 1.25);
  const auto spill = [](int generation) {
    return modelled("rtx-3050-laptop",
                    requestFor("vector-add", "5e8", {"gpu-resident"}, {{"vram-budget", 1}}),
                    {.busGeneration = generation})
        .timing.median;
  };
  EXPECT_NEAR(spill(3) / spill(4), 2, 0.01);
  const Point product = modelled("k40", requestFor("gemm", "8192", {"gpu-resident"}, {{"precision", "f64"}}));
  const double speedup = product.work.operations / product.timing.median / 25e9;
  EXPECT_TRUE(50 < speedup && speedup < 80) << speedup;
  fmt::print("Q2: {}; a full spill over PCIe 3 {}, over PCIe 4 {}. Q5: {:.1f}×\n", formatTime(laptop),
             formatTime(spill(3)), formatTime(spill(4)), speedup);
}

TEST(Model, EachSliderMovesWhatItShould) {
  const Request product = requestFor("gemm", "2048", {"gpu-pinned"}, {{"precision", "f64"}});
  const Phases plain = modelled("rtx-4060", product).phases;
  EXPECT_GT(modelled("rtx-4060", product, {.busGeneration = 1}).phases[Phase::Upload],
            7 * plain[Phase::Upload]);
  EXPECT_NEAR(modelled("rtx-4060", requestFor("vector-add", "1", {"gpu-resident"}), {.launchSeconds = 1e-4})
                  .timing.median,
              1e-4, 1e-5);
  EXPECT_NEAR(modelled("rtx-4060", product, {.f64 = 0.472e12}).phases[Phase::Compute],
              plain[Phase::Compute] / 2, 1e-6);
  const Phases infinite = modelled("rtx-4060", product, {.infinite = true}).phases;
  EXPECT_EQ(infinite[Phase::Compute], 0);
  EXPECT_EQ(infinite[Phase::Upload], plain[Phase::Upload]);
  Request adding = requestFor("vector-add", "1M..1G", {"gpu-resident"});
  adding.whatIf.vramBytes = kGiB;
  EXPECT_TRUE(mentions(headlineIn(catalogue(), recorded(adding, "t4")), "VRAM cliff at about 134M"));
}

TEST(Model, IsLabelledAndDeclinesWhatItCannotDescribe) {
  EXPECT_EQ(modelled("t4", requestFor("reduce", "1M", {":atomic"})).reason,
            "the model has no threads that queue at one address");
  const auto run = recorded(requestFor("vector-add", "1k..1M", {"gpu-resident"}, {{"repeats", 7}}));
  EXPECT_TRUE(
      mentions(run.notes.at(0), "No recording covers repeats=7 with these settings. The model stands in"));
  EXPECT_TRUE(std::ranges::all_of(
      run.points, [](const Point& point) { return point.ok() && point.origin == Origin::Modelled; }));
  EXPECT_TRUE(mentions(provenanceOf(run), "modelled"));
  EXPECT_TRUE(caveatsOf(recorded(requestFor("gemm", "64", {"gpu-copies"}), "a100"))
                  .contains(Caveat::UnvalidatedModel));
}

// `./run bench model` measured the fixture's times on an H100.
TEST(Model, IsWithinTwiceTheMeasuredTimeOrDeclines) {
  std::ifstream file{system::programFolder().parent_path() / "share/breakeven-tests/h100-settings.csv"};
  int described = 0;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::string words = line;
    std::ranges::replace(words, ',', ' ');
    std::istringstream cells{words};
    std::string workload;
    std::string path;
    cells >> workload >> path;
    Request request = requestFor(workload.c_str(), "1", {path.c_str()});
    std::string word;
    while (cells >> word && word.find('=') != std::string::npos) {
      const std::string name = word.substr(0, word.find('='));
      request.settings[name] =
          findWorkload(catalogue(), workload).parameter(name).parse(word.substr(name.size() + 1));
    }
    request.sizes = parseSizes(std::to_string(number(request.settings, "size")));
    const Point point = modelled("h100-model", request);
    if (!point.ok()) continue;
    EXPECT_LT(std::abs(std::log2(point.timing.median / std::stod(word))), 1)
        << line << ": " << point.timing.median;
    ++described;
  }
  EXPECT_GT(described, 1500);
}

TEST(Model, ALargerProductInF64IsNotMuchFaster) {
  const auto timeAt = [](const char* size) {
    return modelled("rtx-4090", requestFor("gemm", size, {"gpu-resident"}, {{"precision", "f64"}}))
        .timing.median;
  };
  EXPECT_LT(timeAt("128"), 1.5 * timeAt("129"));
}

TEST(Model, LaunchShapesAreWithinHalfAgainOfTheRecordings) {
  const auto setsShape = [](const Demand& demand) {
    return !demand.usualShape.empty() && demand.beyondModel.empty();
  };
  expectWithinHalfAgain("vector-add", "with a launch shape", setsShape);
}

TEST(Model, RefusesToStreamWhereTheHarnessDoes) {
  for (const char* path : {"gpu-allocating", "gpu-pinned", "gpu-unsynced"}) {
    const Settings streaming{{"vram-budget", 512 * kMiB}, {"over-budget", "stream"}};
    EXPECT_TRUE(
        mentions(modelled("h100", requestFor("vector-add", "128Mi", {path}, streaming)).reason, "streaming"));
  }
}

TEST(Model, NeverShowsAPathThatDoesMoreAsFaster) {
  const Recordings recordings{embeddedRecordings(), catalogue()};
  int modelledPoints = 0;
  for (const std::string gpu : {"h100", "h200", "rtx-4060"}) {
    for (const auto& workload : catalogue()) {
      for (const auto& real : recordings.runs("h100", workload.id)) {
        Request request = real.request;
        request.paths = workload.paths();
        const auto run = recorded(request, gpu);
        for (const auto& point : run.points) {
          if (!point.ok() || point.origin != Origin::Modelled) continue;
          ++modelledPoints;
          for (const auto& path : request.paths) {
            const Point* other = run.find(path, run.sizeOf(point));
            if (other == nullptr || !other->ok()) continue;
            const auto where = [&] {
              return fmt::format("{} {} {} and {} at {}", gpu, workload.id, id(point.path), id(path),
                                 run.sizeOf(point));
            };
            ASSERT_TRUE(!doesMore(point, *other) || point.timing.median >= other->timing.median) << where();
            ASSERT_TRUE(!doesMore(*other, point) || point.timing.median <= other->timing.median) << where();
          }
        }
      }
    }
  }
  EXPECT_GT(modelledPoints, 1000);
}

TEST(Model, StandsInThoughOnePointIsRecorded) {
  Request request = requestFor("gemm", "1..4096", {"gpu-copies"}, {{"size", 128}});
  request.swept = "m";
  const auto run = recorded(request);
  EXPECT_GT(std::ranges::count(run.points, Origin::Modelled, &Point::origin), 20);
  EXPECT_EQ(std::ranges::count(run.points, Origin::Recorded, &Point::origin), 0);
}

TEST(Model, OrdinaryCopiesGoAtThePaceThatIsGiven) {
  for (const auto& [workload, size, bytes] :
       {std::tuple{"gemm", 4096, 12.0 * 4096 * 4096}, {"vector-add", 1 << 24, 12.0 * (1 << 24)}}) {
    Request request = requestFor(workload, std::to_string(size).c_str(), {"gpu-copies"});
    request.whatIf.copies = 1e9;
    const auto run = recorded(request, "rtx-4060");
    EXPECT_NEAR(bytes / run.find({Route::GpuCopies}, size)->phases.copies(), 1e9, 2e7) << workload;
  }
}

TEST(Model, ItsDoubtWidensACrossover) {
  const auto run = recorded(requestFor("gemm", "16..4096", {"cpu-parallel", "gpu-resident"}), "rtx-4060");
  const Timing timing = run.find({Route::GpuResident}, 1024)->timing;
  EXPECT_NEAR(timing.high / timing.median, 1.7, 1e-9);
  const Edge edge = judge(run, {.challenger = {Route::GpuResident}}).crossover().value_or(Edge{});
  const auto duel = duelAt(run, {.challenger = {Route::GpuResident}}, edge.high).value_or(Duel{});
  EXPECT_GT(duel.lead, std::log(1.7));
}

}  // namespace

}  // namespace breakeven::testing
