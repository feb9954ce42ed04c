// Verdicts on seeded random curves, held against the points that they come from.

#include <random>

#include "core/analysis/verdict.hpp"
#include "tests/support/fakes.hpp"
#include "tests/support/property.hpp"
#include "tests/support/words.hpp"

namespace breakeven::testing {
namespace {

class Curves {
 public:
  Curves() : random_{static_cast<unsigned>(anyFrom(0, 1'000'000'000))} {}

  double between(double low, double high) { return std::uniform_real_distribution{low, high}(random_); }
  bool chance(double share) { return between(0, 1) < share; }

  std::vector<double> sizes() {
    const double widestStep = std::exp(between(0.1, 2.5));
    std::vector<double> all{std::round(between(1, 30))};
    while (all.back() < 1e7) all.push_back(std::ceil(all.back() * between(1.02, widestStep)));
    return all;
  }

  /// The true time lies somewhere within the point's interval.
  void add(const Path& path, double size, double truth, double noise, Status status = Status::Ok) {
    const double width = 1 + between(0, noise);
    const double median = truth * std::pow(width, between(-1, 1));
    run.add({.path = path,
             .settings = {{"size", std::llround(size)}},
             .machine = "local",
             .status = status,
             .timing = {median, median / width, median * width, 9}});
  }

  Run run = emptyRun();

 private:
  std::mt19937 random_;
};

double cpuAt(double size) { return 1e-8 + (size * 1e-9); }
double gpuAt(double size, double crossing) { return 1e-8 + (crossing * 0.8e-9) + (size * 0.2e-9); }

/// With noise, gaps, spikes, a cliff and sparse sizes.
Run wildRun() {
  Curves curves;
  const double crossing = std::exp(curves.between(0, 18));
  const double cliff = std::exp(curves.between(5, 22));
  const double noise = curves.between(0, 0.3);
  const double trouble = curves.chance(0.3) ? 0 : curves.between(0, 0.2);
  for (const double size : curves.sizes()) {
    for (const Path& path : {kCpu, kCopies}) {
      double truth = path == kCpu ? cpuAt(size) : gpuAt(size, crossing) * (size > cliff ? 30 : 1);
      if (curves.chance(trouble)) truth *= std::exp(curves.between(-3, 3));
      const auto gap = static_cast<Status>(curves.between(1, 5));
      curves.add(path, size, truth, noise, curves.chance(trouble) ? gap : Status::Ok);
    }
  }
  return curves.run;
}

bool isWithin(double size, const std::optional<Edge>& from, const std::optional<Edge>& to, double Edge::* low,
              double Edge::* high) {
  return (!from || (*from).*low <= size) && (!to || size <= (*to).*high);
}

TEST(VerdictProperty, NoClaimContradictsAPoint) {
  forAll(
      [] {
        const auto run = wildRun();
        const Verdict verdict = judge(run, {.challenger = kCopies});
        RC_PRE(!verdict.duels.empty());
        for (const Point& gpu : run.points) {
          const auto size = static_cast<double>(run.sizeOf(gpu));
          if (gpu.path != kCopies || size < verdict.duels.front().size || size > verdict.duels.back().size)
            continue;
          const Point& cpu = *run.find(kCpu, run.sizeOf(gpu));
          const auto anyRange = [&](double Edge::* low, double Edge::* high) {
            return std::ranges::any_of(verdict.wins, [&](const WinningRange& range) {
              return isWithin(size, range.from, range.to, low, high);
            });
          };
          const bool timed = gpu.ok() && cpu.ok();
          const bool loses = timed && gpu.timing.low > 1.06 * cpu.timing.high;
          const bool wins = timed && cpu.timing.low > 1.06 * gpu.timing.high;
          if (!timed || loses) RC_ASSERT(!anyRange(&Edge::size, &Edge::size));
          if (wins) RC_ASSERT(anyRange(&Edge::low, &Edge::high));
          if (anyRange(&Edge::high, &Edge::low)) RC_ASSERT(gpu.timing.high < cpu.timing.low);
        }
      },
      3000);
}

TEST(VerdictProperty, NoSentenceContradictsAPoint) {
  forAll(
      [] {
        const auto run = wildRun();
        const Verdict verdict = judge(run, {.challenger = kCopies});
        RC_PRE(!verdict.duels.empty());
        const std::string headline = headlineIn(fakeCatalogue(), run);
        const auto says = [&](const char* words) { return headline.find(words) != std::string::npos; };
        const bool anyWin =
            std::ranges::any_of(verdict.duels, [](const Duel& duel) { return duel.winner() > 0; });
        RC_ASSERT(anyWin == says("The GPU wins"));
        if (says("at every size") && !says("except")) RC_ASSERT(verdict.all(1) && verdict.dense());
        if (says("never wins") || says("GPU loses")) RC_ASSERT(verdict.all(-1));
        if (says("too close")) RC_ASSERT(verdict.all(0));
        const std::string text = verdictIn(fakeCatalogue(), run);
        RC_ASSERT(verdict.gaps.empty() == (text.find("no verdict") == std::string::npos));
        if (!verdict.wild.empty()) RC_ASSERT(text.find("both sides") != std::string::npos);
      },
      3000);
}

TEST(VerdictProperty, ThinningNeverMovesTheTrueCrossingOutOfTheInterval) {
  forAll(
      [] {
        Curves curves;
        const double crossing = std::exp(curves.between(6, 13));
        const double noise = curves.between(0, 0.3);
        const double kept = curves.between(0, 1);
        const auto sizes = curves.sizes();
        for (const double size : sizes) {
          const bool end = size == sizes.front() || size == sizes.back();
          if (!end && !curves.chance(kept)) continue;
          curves.add(kCpu, size, cpuAt(size), noise);
          curves.add(kCopies, size, gpuAt(size, crossing), noise);
        }
        const auto wins = judge(curves.run, {.challenger = kCopies}).wins;
        const Edge edge = wins.at(0).from.value_or(Edge{});
        RC_ASSERT((edge.low <= crossing && crossing <= edge.high));
        RC_ASSERT((edge.low <= edge.size && edge.size <= edge.high));
      },
      3000);
}

TEST(VerdictProperty, NorDoesThinningEachCurveOnItsOwn) {
  forAll(
      [] {
        Curves curves;
        const double crossing = std::exp(curves.between(6, 13));
        const double kept = curves.between(0, 1);
        const auto sizes = curves.sizes();
        for (const double size : sizes) {
          const bool end = size == sizes.front() || size == sizes.back();
          if (end || curves.chance(kept)) curves.add(kCpu, size, cpuAt(size), 0.05);
          if (end || curves.chance(kept)) curves.add(kCopies, size, gpuAt(size, crossing), 0.05);
        }
        const Edge edge = judge(curves.run, {.challenger = kCopies}).wins.at(0).from.value_or(Edge{});
        RC_ASSERT((edge.low <= crossing && crossing <= edge.high));
      },
      3000);
}

}  // namespace
}  // namespace breakeven::testing
