#pragma once

// Where a challenger wins. Nothing is smoothed, so no claim here contradicts a point.

#include "core/analysis/duel.hpp"

namespace breakeven {

/// An end of a winning range.
struct Edge {
  /// What lies beyond it: a clear loss, only sizes that are too close to call, or sizes without times.
  enum class Kind : std::uint8_t { Crossing, Tie, Gap };

  /// The size to state: where the curves cross, with no more digits than the interval supports. At a tie or
  /// a gap, it is the outermost size that the challenger clearly wins.
  double size = 0;
  /// The same before rounding, for drawing.
  double estimate = 0;
  /// The interval reaches from the nearest clear win to the nearest clear loss, or across the ties or the
  /// gap.
  double low = 0;
  double high = 0;
  Kind kind = Kind::Crossing;
  /// The size of the point at the interval's far end, before any widening.
  double beyond = 0;

  /// Too wide for one size to stand for it.
  [[nodiscard]] bool vague() const { return kind == Kind::Crossing && high > 3 * low; }
};

constexpr auto idsOf(Edge::Kind /*unused*/) {
  return std::to_array<std::string_view>({"crossing", "tie", "gap"});
}

/// Neighbouring sizes that the challenger clearly wins. A missing edge is the end of the measured range.
struct WinningRange {
  std::optional<Edge> from;
  std::optional<Edge> to;
  /// Its outermost duels.
  double first = 0;
  double last = 0;
};

/// Neighbouring sizes at which one side has a point, and yet there is no duel.
struct Gap {
  double first = 0;
  double last = 0;
  /// The side without a time at the first of them, if its point says why.
  std::optional<Path> path;
  Status status = Status::Skipped;
};

struct Verdict {
  Comparison comparison;
  /// One for each size of either side. Empty if the two share none.
  std::vector<Duel> duels;
  std::vector<WinningRange> wins;
  std::vector<Gap> gaps;
  /// The duels whose clear winner is the clear loser at the close sizes on both sides.
  std::vector<Duel> wild;

  [[nodiscard]] bool all(int winner) const {
    return std::ranges::all_of(duels, [&](const Duel& duel) { return duel.winner() == winner; });
  }
  [[nodiscard]] bool isWild(double size) const {
    return std::ranges::binary_search(wild, size, {}, &Duel::size);
  }
  /// Whether the duels lie close together, so that they speak for the sizes between them.
  [[nodiscard]] bool dense() const;
  /// The edges at which the lead changes hands, in order, less those that a wild point makes.
  [[nodiscard]] std::vector<Edge> crossings() const;
  /// Of those, where the challenger takes the lead for the last time, or else where it loses it.
  [[nodiscard]] std::optional<Edge> crossover() const;
};

/// Whether two sizes, in order, are neighbours in a finished sweep.
bool areClose(double size, double next);

Verdict judge(const Run& run, const Comparison& comparison);

}  // namespace breakeven
