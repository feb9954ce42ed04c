#include "ui/charts/chart.hpp"

#include "core/analysis/map.hpp"
#include "core/base/units.hpp"
#include "core/formats/csv.hpp"
#include "core/narration/code_text.hpp"
#include "core/narration/report.hpp"
#include "ui/charts/code.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

/// Whether the headline has more to say than a curve's first and last time.
bool saysMore(const Findings& findings) {
  const bool warns = findings.wrong || findings.caveats.contains(Caveat::Unfinished) ||
                     findings.caveats.contains(Caveat::Busy);
  return warns || !findings.cliffs.empty() || !findings.fits.empty();
}

bool leadChangesIn(const std::vector<MapRow>& rows) {
  std::set<bool> challengerLeads;
  for (const MapRow& row : rows) {
    for (const Duel& duel : row.verdict.duels) challengerLeads.insert(duel.lead > 0);
  }
  return challengerLeads.size() == 2;
}

}  // namespace

std::optional<Path> Chart::phasePath() const { return options.view.pathOf(workload, run.request); }

std::string Chart::headline() const {
  const auto at = [&](std::int64_t size) {
    return workload.phrase(run.request.swept, static_cast<double>(size));
  };
  if (options.view.veiled) return "What do you predict?";
  if (options.view.kind == ChartKind::Code) return codeHeadlineOf(*this);
  if (options.view.kind == ChartKind::Ladder)
    return fmt::format("At {}, the speed-up depends on what is counted", at(focus()));
  if (options.view.kind == ChartKind::Map && !run.request.across.empty()) {
    return fmt::format("Who wins, by “{}” and “{}”", swept().label,
                       workload.parameter(run.request.across).label);
  }
  // With nothing to compare, the finding is about times, which these views do not show.
  const bool isAlone = run.request.paths.size() == 1 && !saysMore(findings);
  if (isAlone && options.view.kind == ChartKind::Roofline)
    return fmt::format("{} and its roofs, at {}", names().quoted(run.request.paths.front()), at(focus()));
  if (isAlone && options.view.kind == ChartKind::Throughput)
    return "The throughput of " + names().quoted(run.request.paths.front());
  if (options.view.kind != ChartKind::Timeline) return headlineOf(workload, run, findings);
  const Point* traced = tracedPoint(*this);
  return traced == nullptr ? "The timeline of one call"
                           : fmt::format("One real call at {}", at(run.sizeOf(*traced)));
}

std::string Chart::details() const {
  if (options.view.veiled) return "";
  if (options.view.kind == ChartKind::Code) return codeDetailsOf(*this);
  if (options.view.kind == ChartKind::Ladder)
    return sentenceOf(workload, run, ladderAt(run, focus(), options.view.io));
  if (const auto comparison = mainComparison(workload, run.request);
      comparison && options.view.kind == ChartKind::Map) {
    const auto& [baseline, challenger] = *comparison;
    return fmt::format(
        "“{}” against {}. Each labelled row is one sweep, and colours between them are interpolated.{}",
        names().label(challenger), baseline ? "“" + names().label(*baseline) + "”" : "the CPU",
        leadChangesIn(mapOf(workload, run)) ? " On the thick line, the two break even." : "");
  }
  if (options.view.kind == ChartKind::Timeline && tracedPoint(*this) != nullptr) {
    return inWordsOf(
        run,
        "The host's lane is from its own clock, and the others from the GPU's; the two agree to a few "
        "microseconds.");
  }
  std::vector<std::string> sentences = detailsOf(workload, run, findings);
  if (options.view.kind == ChartKind::Roofline) sentences.push_back(placementOf(workload, run));
  return paragraphOf(sentences);
}

QString Chart::describe(const Point& point) const {
  std::string text = fmt::format("{}, at {}\n", names().label(point.path),
                                 workload.phrase(run.request.swept, static_cast<double>(run.sizeOf(point))));
  if (!point.ok()) return qs(text + fmt::format("{}: {}", id(point.status), point.reason));
  const Timing& timing = point.timing;
  text += formatTime(timing.median);
  std::string samples = timing.samples > 1 ? fmt::format(", {} samples", timing.samples) : "";
  if (point.calmRounds() > 1) samples += fmt::format(" in {} rounds", point.calmRounds());
  if (timing.high > timing.low)
    text += fmt::format("  ({} to {}{})", formatTime(timing.low), formatTime(timing.high), samples);
  text += "\n";
  for (const Phase phase : allOf<Phase>()) {
    if (onGpu(point.path.route) && point.phases[phase] > 0)
      text += fmt::format("{}: {}\n", label(phase), formatTime(point.phases[phase]));
  }
  std::vector<std::string> remarks{point.kernel, std::string{id(point.origin)}, marksOf(point)};
  std::erase(remarks, "");
  return qs(text + fmt::format("{}", fmt::join(remarks, "; ")));
}

Plot paintExcuse(QPainter& painter, const QRectF& bounds, const Chart& chart, const QString& text) {
  painter.setFont(fontOf(15));
  painter.setPen(chart.theme.muted);
  painter.drawText(bounds.adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
  return {.area = plotArea(bounds, chart), .alongSizes = false, .excuse = text};
}

Plot paintChart(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  // In the order of ChartKind.
  constexpr std::array kPainters{paintLines, paintLines, paintLines,  paintRoofline,
                                 paintBars,  paintBars,  paintLadder, paintTimeline,
                                 paintMap,   paintCode,  paintTable,  paintPictures};
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  Plot plot = kPainters.at(static_cast<std::size_t>(chart.options.view.kind))(painter, bounds, chart);
  painter.restore();
  return plot;
}

}  // namespace breakeven::ui
