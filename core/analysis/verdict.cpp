#include "core/analysis/verdict.hpp"

#include <cmath>
#include <ranges>

#include "core/analysis/winning_ranges.hpp"

namespace breakeven {
namespace {

/// A little over a doubling, which is the widest step of a finished sweep.
constexpr double kCloseSizes = 2.5;

/// One for each size at which either side has a point.
std::vector<Round> roundsOf(const Run& run, const Comparison& comparison) {
  const auto baselines = baselineCurves(run, comparison);
  const Curve challenger = curveOf(run, comparison.challenger);
  std::vector<Round> rounds;
  for (const auto& point : run.points) {
    const bool challenges = point.path == comparison.challenger;
    if (!challenges && !isBaseline(comparison, point.path)) continue;
    if (point.status == Status::Cancelled) continue;
    const auto size = static_cast<double>(run.sizeOf(point));
    if (rounds.empty() || rounds.back().size != size)
      rounds.push_back({.size = size, .duel = duelAt(baselines, challenger, size)});
    Round& round = rounds.back();
    if (point.ok() || round.duel || round.forfeit) continue;
    round.missing = &point;
    round.forfeit = challenges && point.status != Status::Skipped;
  }
  return rounds;
}

std::vector<Gap> gapsAmong(std::span<const Round> rounds) {
  std::vector<Gap> gaps;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    const Round& round = rounds[i];
    if (round.duel) continue;
    const bool opens = i == 0 || rounds[i - 1].duel;
    if (opens) gaps.push_back({.first = round.size});
    Gap& gap = gaps.back();
    gap.last = round.size;
    if (gap.path || round.missing == nullptr) continue;
    gap.path = round.missing->path;
    gap.status = round.missing->status;
  }
  return gaps;
}

std::vector<Duel> wildAmong(std::span<const Round> rounds) {
  std::vector<Duel> wild;
  for (std::size_t i = 1; i + 1 < rounds.size(); ++i) {
    const Round& before = rounds[i - 1];
    const Round& round = rounds[i];
    const Round& after = rounds[i + 1];
    if (!before.duel || !round.duel || !after.duel) continue;
    const int winner = round.duel->winner();
    const bool alone = winner != 0 && before.duel->winner() == -winner && after.duel->winner() == -winner;
    if (alone && areClose(before.size, round.size) && areClose(round.size, after.size))
      wild.push_back(*round.duel);
  }
  return wild;
}

bool blursEdge(const Duel& duel, const WinningRange& range) {
  return (range.from && range.from->beyond < duel.size && duel.size < range.first) ||
         (range.to && range.last < duel.size && duel.size < range.to->beyond);
}

bool isSteadyCrossing(const Verdict& verdict, const WinningRange& range,
                      std::optional<Edge> WinningRange::* side) {
  const auto& edge = range.*side;
  if (!edge || edge->kind != Edge::Kind::Crossing) return false;
  if (range.first == range.last && verdict.isWild(range.first)) return false;
  if (!verdict.isWild(edge->beyond)) return true;
  // A wild loss only interrupts a win, unless the win beyond it is a wild one too.
  const auto loss = std::ranges::lower_bound(verdict.duels, edge->beyond, {}, &Duel::size);
  const auto next = side == &WinningRange::from ? std::prev(loss) : std::next(loss);
  return verdict.isWild(next->size);
}

}  // namespace

bool areClose(double size, double next) { return next <= size * kCloseSizes; }

bool Verdict::dense() const {
  const auto apart = [](const Duel& duel, const Duel& next) { return !areClose(duel.size, next.size); };
  const auto inside = [&](const Gap& gap) {
    return duels.front().size < gap.first && gap.last < duels.back().size;
  };
  return std::ranges::adjacent_find(duels, apart) == duels.end() && std::ranges::none_of(gaps, inside);
}

std::vector<Edge> Verdict::crossings() const {
  std::vector<Edge> edges;
  for (const auto& range : wins) {
    for (const auto side : {&WinningRange::from, &WinningRange::to}) {
      if (isSteadyCrossing(*this, range, side)) edges.push_back((range.*side).value_or(Edge{}));
    }
  }
  return edges;
}

std::optional<Edge> Verdict::crossover() const {
  for (const auto side : {&WinningRange::from, &WinningRange::to}) {
    for (const auto& range : wins | std::views::reverse) {
      if (isSteadyCrossing(*this, range, side)) return range.*side;
    }
  }
  return std::nullopt;
}

Verdict judge(const Run& run, const Comparison& comparison) {
  const std::vector<Round> rounds = roundsOf(run, comparison);
  Verdict verdict{.comparison = comparison,
                  .wins = winningRangesOf(rounds),
                  .gaps = gapsAmong(rounds),
                  .wild = wildAmong(rounds)};
  for (Gap& gap : verdict.gaps) {
    // Both sides can take turns to be missing.
    const auto hasTimeThere = [&](const CurvePoint& each) {
      return gap.first <= each.size && each.size <= gap.last;
    };
    if (gap.path && std::ranges::any_of(curveOf(run, *gap.path), hasTimeThere)) gap.path.reset();
  }
  // Where the lead flickers, the crossing's interval speaks for it.
  std::erase_if(verdict.wild, [&](const Duel& duel) {
    return std::ranges::any_of(verdict.wins,
                               [&](const WinningRange& range) { return blursEdge(duel, range); });
  });
  for (const auto& round : rounds) {
    if (round.duel) verdict.duels.push_back(*round.duel);
  }
  return verdict;
}

}  // namespace breakeven
