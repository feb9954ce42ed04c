#include "core/analysis/verdict.hpp"

#include <cmath>
#include <set>

namespace breakeven {
namespace {

/// Medians move by this much from one run to the next, which no interval within a run shows.
constexpr double kRunToRunDoubt = 0.05;
/// Even where the curves cross steeply, the crossing itself moves by this factor from run to run.
constexpr double kNarrowestEdge = 1.1;
/// A little over a doubling, which is the widest step of a finished sweep.
constexpr double kCloseSizes = 2.5;

/// Where the lead, less `margins` times the doubt, passes zero between two duels.
double crossing(const Duel& before, const Duel& after, int margins) {
  const double from = before.lead - (margins * before.doubt);
  const double to = after.lead - (margins * after.doubt);
  return before.size * std::pow(after.size / before.size, std::clamp(from / (from - to), 0.0, 1.0));
}

/// The edge between two duels with different winners and only ties between them.
Edge edgeBetween(std::span<const Duel> duels) {
  const Duel& first = duels.front();
  const Duel& last = duels.back();
  Edge edge{.low = first.winner() == 0 ? first.size : crossing(first, duels[1], first.winner()),
            .high = last.winner() == 0 ? last.size : crossing(duels[duels.size() - 2], last, last.winner())};
  std::vector<double> zeros;
  for (std::size_t i = 1; i < duels.size(); ++i) {
    if ((duels[i - 1].lead > 0) != (duels[i].lead > 0)) zeros.push_back(crossing(duels[i - 1], duels[i], 0));
  }
  // Where a lead fades into a tie that lasts to the end, the edge is where it stops being clear.
  if (first.winner() == 0 || last.winner() == 0) zeros = {first.winner() == 0 ? edge.high : edge.low};
  // Sizes are whole numbers, and an edge names one that the challenger wins.
  const double size = std::sqrt(zeros.front() * zeros.back());
  edge.size = last.winner() > 0 ? std::ceil(size) : std::floor(size);
  edge.low = std::max(1.0, std::floor(std::min(edge.low, size / kNarrowestEdge)));
  edge.high = std::ceil(std::max(edge.high, size * kNarrowestEdge));
  return edge;
}

/// Sizes that lie far apart do not speak for each other. At an end, the neighbours are the next two.
bool hasCloseNeighbours(std::span<const Duel> duels, std::size_t i) {
  if (duels.size() < 3) return false;
  const std::size_t middle = std::clamp<std::size_t>(i, 1, duels.size() - 2);
  return std::max(duels[middle].size / duels[middle - 1].size, duels[middle + 1].size / duels[middle].size) <=
         kCloseSizes;
}

std::vector<WinningRange> winningRanges(std::span<const Duel> duels) {
  std::vector<WinningRange> wins;
  std::size_t previous = 0;
  if (!duels.empty() && duels.front().winner() > 0) wins.emplace_back();
  for (std::size_t i = 1; i < duels.size(); ++i) {
    if (duels[i].winner() == 0 && i + 1 < duels.size()) continue;
    const bool wasWinning = duels[previous].winner() > 0;
    const auto stretch = duels.subspan(previous, i - previous + 1);
    if (!wasWinning && duels[i].winner() > 0) wins.push_back({.from = edgeBetween(stretch)});
    if (wasWinning && duels[i].winner() <= 0) wins.back().to = edgeBetween(stretch);
    previous = i;
  }
  return wins;
}

}  // namespace

std::vector<Comparison> comparisonsFor(const WorkloadInfo& workload, const Request& request) {
  std::vector<Comparison> wanted = workload.comparisons;
  if (request.compare) wanted = {*request.compare};
  if (wanted.empty()) {
    for (const Route route : {Route::GpuCopies, Route::GpuResident, Route::GpuPipelined, Route::GpuPinned,
                              Route::GpuAllocating}) {
      wanted.push_back({.challenger = {route, ""}});
    }
    for (const auto& path : request.paths) {
      if (onGpu(path.route) && path.route != Route::GpuUnsynced && !path.variant.empty()) {
        wanted.push_back({.challenger = path});
      }
    }
  }
  const bool anyCpu = std::ranges::any_of(request.paths, [](const Path& path) { return !onGpu(path.route); });
  std::erase_if(wanted, [&](const Comparison& each) {
    return !request.has(each.challenger) || !(each.baseline ? request.has(*each.baseline) : anyCpu);
  });
  if (wanted.empty()) {
    std::vector<Path> honest = request.paths;
    std::erase_if(honest, [](const Path& path) { return path.route == Route::GpuUnsynced; });
    if (honest.size() >= 2) wanted.push_back({honest[0], honest[1]});
  }
  wanted.resize(std::min<std::size_t>(wanted.size(), 2));
  return wanted;
}

std::optional<Comparison> mainComparison(const WorkloadInfo& workload, const Request& request) {
  const auto comparisons = comparisonsFor(workload, request);
  return comparisons.empty() ? std::nullopt : std::optional{comparisons.front()};
}

std::vector<Curve> baselineCurves(const Run& run, const Comparison& comparison) {
  std::vector<Curve> curves;
  for (const auto& path : run.request.paths) {
    if (comparison.baseline ? path == comparison.baseline : !onGpu(path.route))
      curves.push_back(curveOf(run, path));
  }
  return curves;
}

std::optional<Duel> duelAt(std::span<const Curve> baselines, const Curve& challenger, double size) {
  const auto theirs = timingAt(challenger, size);
  if (!theirs) return std::nullopt;
  std::optional<Duel> duel;
  for (const auto& curve : baselines) {
    const auto ours = timingAt(curve, size);
    if (!ours) continue;
    const double lead = std::log(ours->median / theirs->median);
    if (duel && duel->lead <= lead) continue;
    // One slow sample among three stretches one side of an interval; the near sides decide a duel.
    const Timing& faster = lead > 0 ? *theirs : *ours;
    const Timing& slower = lead > 0 ? *ours : *theirs;
    const double sampling =
        std::hypot(std::log(faster.high / faster.median), std::log(slower.median / slower.low));
    duel = Duel{size, lead, std::hypot(kRunToRunDoubt, sampling), curve.front().point->path};
  }
  return duel;
}

std::vector<Duel> duelsOf(const Run& run, const Comparison& comparison) {
  const auto baselines = baselineCurves(run, comparison);
  const Curve challenger = curveOf(run, comparison.challenger);
  std::set<double> sizes;
  for (const auto& curve : baselines) {
    for (const auto& point : curve) sizes.insert(point.size);
  }
  std::vector<Duel> duels;
  for (const double size : sizes) {
    if (const auto duel = duelAt(baselines, challenger, size)) duels.push_back(*duel);
  }
  return duels;
}

Verdict judge(const Run& run, const Comparison& comparison) {
  const auto measured = duelsOf(run, comparison);
  Verdict verdict{.comparison = comparison, .duels = measured};
  for (const auto member : {&Duel::lead, &Duel::doubt}) {
    std::vector<double> values(measured.size());
    std::ranges::transform(measured, values.begin(), member);
    values = withoutSpikes(values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (hasCloseNeighbours(measured, i)) verdict.duels[i].*member = values[i];
    }
  }
  for (std::size_t i = 0; i < measured.size(); ++i) {
    if (measured[i].winner() * verdict.duels[i].winner() < 0) verdict.outliers.push_back(measured[i].size);
  }
  verdict.wins = winningRanges(verdict.duels);
  return verdict;
}

}  // namespace breakeven
