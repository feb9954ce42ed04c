#include "core/analysis/findings.hpp"

#include <cmath>

#include "core/analysis/caption.hpp"
#include "core/analysis/rates.hpp"

namespace breakeven {
namespace {

/// More winning ranges than this are counted, not listed.
constexpr std::size_t kMostRanges = 3;

std::string_view conditionOf(Route route) {
  switch (route) {
    case Route::GpuResident:
      return "with its data resident";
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

class Narrator {
 public:
  Narrator(const WorkloadInfo& workload, const Run& run) : workload_{workload}, swept_{run.request.swept} {}

  [[nodiscard]] std::string sentence(const Verdict& verdict) const {
    const auto& [baseline, challenger] = verdict.comparison;
    const bool plain = !baseline && challenger.variant.empty() && onGpu(challenger.route);
    const std::string subject = plain ? "The GPU" : "“" + workload_.label(challenger) + "”";
    const std::string rival = baseline ? "“" + workload_.label(*baseline) + "”" : "the CPU";
    const std::string wins = plain ? "wins" : "beats " + rival;
    const std::string condition = plain ? fmt::format(", {}", conditionOf(challenger.route)) : "";

    if (verdict.tooClose()) {
      return fmt::format("{} and {} are too close to call {}{}", subject, rival, span(verdict), condition);
    }
    if (verdict.wins.empty()) {
      const bool ties =
          std::ranges::any_of(verdict.duels, [](const Duel& duel) { return duel.winner() == 0; });
      return fmt::format("{} never {}{} {}{}", subject, ties ? "clearly " : "", wins, span(verdict),
                         condition);
    }
    std::vector<std::string> ranges;
    ranges.reserve(verdict.wins.size());
    for (const auto& range : verdict.wins) ranges.push_back(where(range, verdict));
    if (ranges.size() > kMostRanges)
      ranges = {fmt::format("in {} separate ranges, the last {}", ranges.size(), ranges.back())};
    return fmt::format("{} {} {}{}", subject, wins, fmt::join(ranges, " and "), condition);
  }

  /// The intervals of the edges, and the challenger's best case.
  [[nodiscard]] std::string support(const Verdict& verdict, const Run& run) const {
    std::vector<std::string> intervals;
    for (const auto& range : verdict.wins) {
      for (const auto& edge : {range.from, range.to}) {
        if (edge) intervals.push_back(fmt::format("{} and {}", count(edge->low), count(edge->high)));
      }
    }
    std::string text;
    if (!intervals.empty() && verdict.wins.size() <= kMostRanges)
      text = fmt::format("The lead changes between {}. ", fmt::join(intervals, ", and between "));
    // A verdict without edges speaks of every size, and so has to own up to the exceptions.
    if (const auto& outliers = verdict.outliers; intervals.empty() && !outliers.empty()) {
      text = fmt::format("The other side wins at {}{}, against the sizes next to it. ",
                         workload_.phrase(swept_, outliers.front()),
                         outliers.size() > 1 ? fmt::format(" and {} more", outliers.size() - 1) : "");
    }
    // Smoothing picks the size; the figure quoted for it is the measured one.
    const Duel& best = *std::ranges::max_element(verdict.duels, {}, &Duel::lead);
    const auto measured = duelAt(baselineCurves(run, verdict.comparison),
                                 curveOf(run, verdict.comparison.challenger), best.size);
    return text + fmt::format("At {}, {}.", workload_.phrase(swept_, best.size),
                              describe(workload_, measured.value_or(best), verdict.comparison.challenger));
  }

  [[nodiscard]] std::string sentence(const Cliff& cliff) const {
    const std::string cause = cliff.cause.empty() ? "of unknown cause"
                                                  : fmt::format("where the data outgrows {} of {}",
                                                                formatBytes(cliff.bytes), cliff.cause);
    return fmt::format("{} at {}, {}: beyond it, “{}” takes up to {} as long for the same work.",
                       title(cliff), about(cliff.size), cause, workload_.label(cliff.path),
                       formatRatio(cliff.factor));
  }

  [[nodiscard]] std::string about(double size) const { return workload_.phrase(swept_, size, true); }

 private:
  [[nodiscard]] std::string count(double size) const { return workload_.parameter(swept_).format(size); }

  [[nodiscard]] std::string span(const Verdict& verdict) const {
    const double first = verdict.duels.front().size;
    const double last = verdict.duels.back().size;
    if (first == last) return "at " + workload_.phrase(swept_, first);
    return fmt::format("from {} to {}", workload_.phrase(swept_, first), count(last));
  }

  [[nodiscard]] std::string where(const WinningRange& range, const Verdict& verdict) const {
    if (range.from && range.to)
      return fmt::format("from {} to {}", about(range.from->size), count(range.to->size));
    if (range.from) return fmt::format("from {} on", about(range.from->size));
    if (range.to) return fmt::format("up to {}", about(range.to->size));
    return verdict.duels.size() == 1 ? span(verdict) : "at every size measured";
  }

  const WorkloadInfo& workload_;
  std::string swept_;
};

}  // namespace

std::string title(const Cliff& cliff) { return cliff.cause.empty() ? "Cliff" : cliff.cause + " cliff"; }

std::string describe(const WorkloadInfo& workload, const Duel& duel, const Path& challenger) {
  const std::string faster = workload.label(duel.lead > 0 ? challenger : duel.baseline);
  const std::string slower = workload.label(duel.lead > 0 ? duel.baseline : challenger);
  if (duel.winner() == 0) return fmt::format("“{}” and “{}” are too close to call", faster, slower);
  return fmt::format("“{}” is {} faster than “{}”", faster, formatRatio(std::exp(std::abs(duel.lead))),
                     slower);
}

std::string sentenceOf(const WorkloadInfo& workload, const Run& run, const Verdict& verdict) {
  return Narrator{workload, run}.sentence(verdict);
}

Findings findingsOf(const WorkloadInfo& workload, const Run& run) {
  if (needsCondensing(run)) return findingsOf(workload, condensed(run));
  const Narrator narrator{workload, run};
  Findings findings;
  for (const auto& comparison : comparisonsFor(workload, run.request)) {
    Verdict verdict = judge(run, comparison);
    if (!verdict.duels.empty()) findings.verdicts.push_back(std::move(verdict));
  }
  for (const auto& verdict : findings.verdicts) {
    if (findings.headline.empty()) {
      const Curve own = curveOf(run, verdict.comparison.challenger);
      const bool ends = std::ranges::any_of(run.points, [&](const Point& point) {
        return point.path == verdict.comparison.challenger && point.status == Status::OutOfMemory &&
               static_cast<double>(run.sizeOf(point)) > own.back().size;
      });
      findings.headline =
          narrator.sentence(verdict) +
          (ends && !verdict.wins.empty() && !verdict.wins.back().to ? ", until memory runs out" : "");
      findings.details.push_back(narrator.support(verdict, run));
    } else {
      findings.details.push_back(narrator.sentence(verdict) + ".");
    }
  }

  for (const auto& path : run.request.paths) {
    // Where the size is bytes, a line through the times has a bandwidth.
    const auto fit =
        workload.parameter(run.request.swept).kind == Parameter::Kind::Bytes && run.request.swept == "size"
            ? fitLine(curveOf(run, path))
            : std::nullopt;
    if (fit)
      findings.details.push_back(fmt::format("Fitted to “{}”: {} latency, {}.", workload.label(path),
                                             formatTime(fit->latency), formatRate(fit->bandwidth, "B/s")));
  }

  findings.cliffs = cliffsOf(run, {Route::GpuResident, ""});
  for (const auto& cliff : findings.cliffs) {
    findings.details.push_back(narrator.sentence(cliff));
    if (cliff.isVram() && !run.request.compare) {
      // Whoever sets a budget is asking about the cliff.
      if (!findings.headline.empty())
        findings.details.insert(findings.details.begin(), findings.headline + ".");
      findings.headline = fmt::format("The GPU falls off the VRAM cliff at {}", narrator.about(cliff.size));
    }
  }
  if (!findings.verdicts.empty() && comparesTwoMachines(run)) {
    findings.details.emplace_back(run.request.usesModel()
                                      ? "The GPU's times are modelled, not measured."
                                      : "This sets one machine's CPU against another machine's GPU.");
  }
  if (const Curve only = run.request.paths.size() == 1 ? curveOf(run, run.request.paths.front()) : Curve{};
      findings.headline.empty() && only.size() > 1) {
    findings.headline =
        fmt::format("“{}” goes from {} to {}", workload.label(run.request.paths.front()),
                    formatTime(only.front().timing.median), formatTime(only.back().timing.median));
  }
  if (findings.headline.empty() && run.request.compare && isOwn(run.request.compare->challenger))
    findings.headline = "Your kernel has no times to compare";
  if (findings.headline.empty())
    findings.headline = "Nothing to compare: a verdict takes the times of two paths";
  return findings;
}

}  // namespace breakeven
