#include "core/narration/verdict_text.hpp"

namespace breakeven {
namespace {

/// More winning ranges, wild points or gaps than this are counted, not listed.
constexpr std::size_t kMostListed = 3;

/// The winning ranges as a sentence has them: one that a single size interrupts is one, with an exception.
struct Outline {
  std::vector<WinningRange> ranges;
  std::vector<double> exceptions;
  /// Wins that stand alone among losses.
  std::vector<double> lone;
};

/// The size between two ranges, if it is the only one and is close to both.
std::optional<double> onlySizeBetween(const Verdict& verdict, const WinningRange& before,
                                      const WinningRange& after) {
  const auto between = std::ranges::upper_bound(verdict.duels, before.last, {}, &Duel::size);
  const bool only = between->size < after.first && std::next(between)->size == after.first;
  const auto inside = [&](const Gap& gap) { return before.last < gap.first && gap.last < after.first; };
  if (!only || std::ranges::any_of(verdict.gaps, inside)) return std::nullopt;
  const bool close = areClose(before.last, between->size) && areClose(between->size, after.first);
  return close ? std::optional{between->size} : std::nullopt;
}

Outline outlineOf(const Verdict& verdict) {
  Outline outline;
  for (const auto& range : verdict.wins) {
    if (range.first == range.last && verdict.isWild(range.first)) {
      outline.lone.push_back(range.first);
      continue;
    }
    const auto exception =
        outline.ranges.empty() ? std::nullopt : onlySizeBetween(verdict, outline.ranges.back(), range);
    if (!exception) {
      outline.ranges.push_back(range);
      continue;
    }
    outline.exceptions.push_back(*exception);
    outline.ranges.back().to = range.to;
    outline.ranges.back().last = range.last;
  }
  return outline;
}

std::string conditionOf(const Names& names, const Path& path) {
  switch (path.route) {
    case Route::GpuResident:
      return names.firstBeyondVram(path) == nullptr ? "with its data resident"
                                                    : "with its data resident as far as it fits";
    case Route::GpuAllocating:
      return "allocation and copies included";
    case Route::GpuPinned:
      return "with pinned copies";
    case Route::GpuPipelined:
      return "with pipelined copies";
    default:
      return "copies included";
  }
}

class ClaimWriter {
 public:
  ClaimWriter(const Names& names, const Verdict& verdict)
      : names_{names}, verdict_{verdict}, outline_{outlineOf(verdict)} {
    const auto& [baseline, challenger] = verdict.comparison;
    plain_ = !baseline && challenger.variant.empty() && onGpu(challenger.route);
    subject_ = plain_ ? "The GPU" : names.quoted(challenger);
    rival_ = baseline ? names.quoted(*baseline) : "the CPU";
    wins_ = plain_ ? "wins" : "beats " + rival_;
  }

  [[nodiscard]] std::string text() const {
    if (!plain_) return finding();
    return finding() + ", " + conditionOf(names_, verdict_.comparison.challenger);
  }

 private:
  [[nodiscard]] std::string finding() const {
    if (verdict_.all(0)) return fmt::format("{} and {} are too close to call {}", subject_, rival_, span());
    if (verdict_.wins.empty()) return withoutWins();
    if (outline_.ranges.empty()) return fmt::format("{} {} only {}", subject_, wins_, at(outline_.lone));

    std::vector<std::string> ranges;
    ranges.reserve(outline_.ranges.size());
    for (const auto& range : outline_.ranges) ranges.push_back(where(range));
    if (ranges.size() > kMostListed)
      ranges = {fmt::format("in {} separate ranges, the last {}", ranges.size(), ranges.back())};
    std::string text = fmt::format("{} {} {}", subject_, wins_, fmt::join(ranges, ", and "));
    if (!outline_.exceptions.empty()) text += ", except " + at(outline_.exceptions);
    if (!outline_.lone.empty()) text += ", and also " + at(outline_.lone);
    return text + ending();
  }

  [[nodiscard]] std::string withoutWins() const {
    if (verdict_.all(-1) && !spansSizes())
      return fmt::format("{} loses{} {}", subject_, plain_ ? "" : " to " + rival_, span());
    return fmt::format("{} never {}{} {}", subject_, verdict_.all(-1) ? "" : "clearly ", wins_, span());
  }

  /// What follows the last win.
  [[nodiscard]] std::string ending() const {
    const WinningRange& last = outline_.ranges.back();
    if (!last.to || last.last < verdict_.wins.back().last) return "";
    const bool single = last.from && last.first == last.last;
    if (last.to->kind == Edge::Kind::Crossing) return single ? "" : " and then loses";
    const auto gap = std::ranges::upper_bound(verdict_.gaps, last.last, {}, &Gap::first);
    const bool full = last.to->kind == Edge::Kind::Gap && gap->status == Status::OutOfMemory;
    return full ? ", until memory runs out" : "";
  }

  [[nodiscard]] std::string at(const std::vector<double>& sizes) const {
    if (sizes.size() == 1) return "at " + names_.size(sizes.front());
    if (sizes.size() == 2) return "at " + names_.sizes(sizes.front(), "and", sizes.back());
    return fmt::format("at {} sizes from {}", sizes.size(), names_.sizes(sizes.front(), "to", sizes.back()));
  }

  [[nodiscard]] bool spansSizes() const { return verdict_.duels.size() > 2 && verdict_.dense(); }

  /// All sizes that have a duel. Sparse ones do not speak for those between them.
  [[nodiscard]] std::string span() const {
    const auto& duels = verdict_.duels;
    if (spansSizes()) return "from " + names_.sizes(duels.front().size, "to", duels.back().size);
    std::vector<double> sizes(duels.size());
    std::ranges::transform(duels, sizes.begin(), &Duel::size);
    return at(sizes);
  }

  [[nodiscard]] std::string nameOf(const Edge& edge) const {
    if (edge.vague()) return "somewhere between " + names_.sizes(edge.low, "and", edge.high);
    return edge.kind == Edge::Kind::Crossing ? names_.about(edge.size) : names_.size(edge.size);
  }

  [[nodiscard]] std::string where(const WinningRange& range) const {
    const auto& from = range.from;
    const auto& to = range.to;
    if (!from && !to) {
      const std::string sizes = names_.sizes(range.first, "to", range.last);
      return spansSizes() || !outline_.exceptions.empty() ? "at every size from " + sizes : span();
    }
    // A win at the last size alone, with no crossing before it, shows no trend.
    const bool enclosed = from && (to || from->kind != Edge::Kind::Crossing);
    if (enclosed && range.first == range.last) return "at " + names_.size(range.first);
    if (from && to) return fmt::format("from {} to {}", nameOf(*from), nameOf(*to));
    if (to) return "up to " + nameOf(*to);
    return fmt::format("from {}{}", nameOf(*from), from->vague() ? "" : " on");
  }

  const Names& names_;
  const Verdict& verdict_;
  Outline outline_;
  bool plain_ = false;
  std::string subject_;
  std::string rival_;
  std::string wins_;
};

std::string stretchOf(const Names& names, double first, double last) {
  return first == last ? "at " + names.size(first) : "from " + names.sizes(first, "to", last);
}

std::string tieBeyond(const Names& names, const Verdict& verdict, const Edge& edge) {
  const auto win = std::ranges::lower_bound(verdict.duels, edge.size, {}, &Duel::size);
  const std::string ties = edge.beyond < edge.size ? stretchOf(names, edge.beyond, std::prev(win)->size)
                                                   : stretchOf(names, std::next(win)->size, edge.beyond);
  return fmt::format("It is too close to call {}.", ties);
}

std::string intervalsOf(const Names& names, const Verdict& verdict, const Outline& outline) {
  std::vector<std::string> crossings;
  std::vector<std::string> sentences;
  for (const auto& range : outline.ranges) {
    for (const auto& edge : {range.from, range.to}) {
      if (!edge) continue;
      const std::string interval = fmt::format("{} and {}", names.count(edge->low), names.count(edge->high));
      const bool stated = edge->vague() && !(range.from && range.to && range.first == range.last);
      if (edge->kind == Edge::Kind::Crossing && !stated) crossings.push_back(interval);
      if (edge->kind == Edge::Kind::Tie) sentences.push_back(tieBeyond(names, verdict, *edge));
    }
  }
  // Two ranges share the ties between them.
  sentences.erase(std::ranges::unique(sentences).begin(), sentences.end());
  if (!crossings.empty()) {
    sentences.insert(sentences.begin(),
                     fmt::format("The lead changes between {}.", fmt::join(crossings, ", and between ")));
  }
  return outline.ranges.size() > kMostListed ? "" : paragraphOf(sentences);
}

std::string sentenceOn(const Names& names, const Gap& gap) {
  const std::string where = stretchOf(names, gap.first, gap.last);
  if (!gap.path) return fmt::format("There is no verdict {}: only one side has times there.", where);
  const std::string_view trouble = [&]() -> std::string_view {
    if (gap.status == Status::OutOfMemory) return "ran out of memory";
    if (gap.status == Status::WrongResult) return "gave a wrong result";
    return gap.status == Status::Failed ? "failed" : "has no time";
  }();
  return fmt::format("There is no verdict {}: {} {}.", where, names.quoted(*gap.path), trouble);
}

}  // namespace

std::string claimOf(const Names& names, const Verdict& verdict) { return ClaimWriter{names, verdict}.text(); }

std::vector<std::string> evidenceOf(const Names& names, const Verdict& verdict) {
  const Outline outline = outlineOf(verdict);
  std::vector<std::string> sentences{intervalsOf(names, verdict, outline)};
  std::vector<double> odd = outline.exceptions;
  for (const auto& duel : verdict.wild) {
    if (std::ranges::count(odd, duel.size) == 0) odd.push_back(duel.size);
  }
  for (const double size : odd) {
    const Duel& duel = *std::ranges::find(verdict.duels, size, &Duel::size);
    if (odd.size() > kMostListed) break;
    sentences.push_back(fmt::format("At {}, unlike at the sizes on both sides, {}.", names.size(size),
                                    names.duel(duel, verdict.comparison.challenger)));
  }
  if (odd.size() > kMostListed)
    sentences.push_back(fmt::format("{} sizes go against those on both sides of them.", odd.size()));
  if (verdict.gaps.size() > kMostListed) {
    sentences.push_back(fmt::format("In {} gaps there is no verdict.", verdict.gaps.size()));
  } else {
    for (const auto& gap : verdict.gaps) sentences.push_back(sentenceOn(names, gap));
  }
  std::erase(sentences, "");
  return sentences;
}

std::string bestCaseOf(const Names& names, const Verdict& verdict) {
  const Path& challenger = verdict.comparison.challenger;
  const auto merit = [&](const Duel& duel) {
    return std::tuple{!verdict.isWild(duel.size), names.hasBothTimes(duel, challenger), duel.lead};
  };
  const Duel& best = *std::ranges::max_element(verdict.duels, {}, merit);
  return fmt::format("At {}, {}{}.", names.size(best.size), names.duel(best, challenger),
                     names.hasBothTimes(best, challenger) ? "" : ", by interpolation");
}

}  // namespace breakeven
