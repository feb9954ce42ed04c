#include "ui/charts/code.hpp"

#include "core/base/units.hpp"
#include "core/narration/code_text.hpp"
#include "ui/charts/page.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr double kNarrowestWithFindings = 560;

const Inspection* inspectionOf(const Chart& chart, const Path& path) {
  const auto found = std::ranges::find(chart.inspections, path.variant, &Inspection::variant);
  return found == chart.inspections.end() || !onGpu(path.route) ? nullptr : &*found;
}

CodeLine lineToShow(const Chart& chart, const CodeSubject& subject) {
  const Inspection& inspection = *subject.inspection;
  CodeLine picked = chart.options.view.line;
  if (picked.file.empty() && !inspection.files.empty()) picked.file = inspection.files.front().name;
  if (countsAt(inspection, picked) != nullptr) return picked;
  if (chart.options.view.veiled) return {};
  if (inspection.fault && inspection.fault->line.number > 0) return inspection.fault->line;
  if (subject.before != nullptr || inspection.lines.empty()) return {};
  if (!subject.wastes.empty()) return subject.wastes.front().line;
  const auto traffic = [](const LineCounts& counts) {
    const CountTotals totals = totalsOf({&counts, 1});
    return totals.loads.cost + totals.stores.cost + totals.shared.cost + totals.atomics.cost;
  };
  return std::ranges::max_element(inspection.lines, {}, traffic)->line;
}

/// "2.1 ms", or with ≈ where it was not taken at that size; empty if there is none.
std::string timeOf(const Chart& chart, const Path& path, std::int64_t size) {
  const auto point = pointAt(curveOf(chart.run, path), static_cast<double>(size));
  if (!point) return "";
  const bool estimate = point->interpolated || point->origin == Origin::Modelled;
  return (estimate ? "≈ " : "") + formatTime(point->timing.median);
}

std::string kernelNameOf(const Chart& chart, const Path& path) {
  if (isOwn(path)) return "your kernel";
  const Variant* variant = chart.workload.variantOf(path);
  return "“" + (variant == nullptr ? chart.workload.bestKernel : variant->label) + "”";
}

void paintComparison(QPainter& painter, const QRectF& bounds, const Chart& chart,
                     const CodeSubject& subject) {
  const Path before = chart.options.view.against.value_or(Path{});
  const std::int64_t size = subject.inspection->size;
  std::vector<ComparedCount> rows = comparedCountsOf(*subject.before, *subject.inspection);
  rows.insert(rows.begin(), {"Simulated", "before", "after"});
  rows.push_back({"Time, as charted", timeOf(chart, before, size), timeOf(chart, subject.path, size)});
  const double height = std::min(22.0, bounds.height() / static_cast<double>(rows.size()));
  for (double y = bounds.top() + (height / 2); const ComparedCount& row : rows) {
    const bool isHeading = &row == &rows.front();
    const QFont font = fontOf(13, &row == &rows.back() ? QFont::DemiBold : QFont::Normal);
    const auto cell = [&](double x, const std::string& text, const Path& path) {
      const QColor colour = isHeading ? chart.theme.colour(chart.workload, path) : chart.theme.text;
      paintText(painter, {x, y}, Qt::AlignRight | Qt::AlignVCenter, text.empty() ? "none" : qs(text), font,
                colour);
    };
    paintText(painter, {bounds.left(), y}, Qt::AlignLeft | Qt::AlignVCenter, qs(row.what), font,
              chart.theme.muted);
    cell(bounds.right() - 84, row.before, before);
    cell(bounds.right(), row.after, subject.path);
    painter.fillRect(QRectF{bounds.left(), y + (height / 2), bounds.width(), 1}, chart.theme.grid);
    y += height;
  }
}

/// The chosen curves alone, with a line at the size that was counted.
void paintCurves(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const Run run = curvesBesideCode(chart);
  const Findings none;
  const Plot plot = paintLines(
      painter, bounds, {chart.workload, run, none, chart.theme, {.bold = chart.options.bold, .plain = true}});
  const auto size = static_cast<double>(chart.focus());
  if (plot.shows(size))
    painter.fillRect(QRectF{plot.xOf(size), plot.area.top(), 1, plot.area.height()},
                     faded(chart.theme.text, 0.55F));
}

void paintFinding(QPainter& painter, const QRectF& bounds, const Chart& chart, const CodeSubject& subject) {
  const LineCounts* counts =
      subject.inspection == nullptr ? nullptr : countsAt(*subject.inspection, subject.line);
  if (counts == nullptr) {
    if (subject.before != nullptr) paintComparison(painter, bounds, chart, subject);
    return;
  }
  const auto gravest = std::ranges::find(subject.wastes, subject.line, &Waste::line);
  const bool diverges = gravest != subject.wastes.end() && gravest->cause == Cause::Divergence;
  LineCounts drawn = *counts;
  const bool marksAnAccess = gravest != subject.wastes.end() && !diverges;
  if (marksAnAccess)
    std::erase_if(drawn.accesses, [&](const Accesses& each) {
      return each.kind != gravest->access || each.array != gravest->array;
    });
  paintWarp(painter, bounds, chart.theme, drawn, diverges || drawn.accesses.empty());
}

QString excuseFor(const CodeSubject& subject, const Request& request) {
  if (subject.inspection == nullptr && !isOwn(subject.path)) return "Counting…";
  if (subject.inspection == nullptr)
    return request.kernel ? "Your kernel has not been compiled."
                          : "Your kernel is not here yet. A saved run keeps no code.";
  if (subject.inspection->library.empty()) return qs(headlineOf(*subject.inspection) + ".");
  return qs(subject.inspection->library + " has no source. Choose a teaching kernel in the list above.");
}

}  // namespace

CodeSubject::CodeSubject(const Chart& chart)
    : path{chart.phasePath().value_or(Path{})}, inspection{inspectionOf(chart, path)} {
  if (inspection == nullptr) return;
  const Inspection* other = inspectionOf(chart, chart.options.view.against.value_or(Path{}));
  const bool comparable = other != nullptr && other != inspection && other->size == inspection->size;
  if (comparable && !other->lines.empty() && !inspection->lines.empty()) before = other;
  veiled = chart.options.view.veiled;
  if (!veiled) wastes = wastesOf(*inspection);
  line = lineToShow(chart, *this);
}

Run curvesBesideCode(const Chart& chart) {
  const Path subject = chart.phasePath().value_or(Path{});
  std::set<Path> shown{subject, chart.options.view.against.value_or(subject)};
  if (curveOf(chart.run, subject).empty()) shown.insert({Route::GpuResident});
  const Comparison judged = mainComparison(chart.workload, chart.run.request).value_or(Comparison{});
  if (shown.size() == 1 && judged.baseline) shown.insert({*judged.baseline, judged.challenger});
  if (shown.size() == 1) shown.insert({onGpu(subject.route) ? Route::CpuParallel : Route::GpuResident});
  Run run{.request = chart.run.request, .machines = chart.run.machines};
  std::erase_if(run.request.paths, [&](const Path& path) { return !shown.contains(path); });
  std::ranges::copy_if(chart.run.points, std::back_inserter(run.points),
                       [&](const Point& point) { return shown.contains(point.path); });
  return run;
}

std::string codeHeadlineOf(const Chart& chart) {
  const CodeSubject subject{chart};
  if (!onGpu(subject.path.route)) return "The CPU's source";
  if (subject.inspection == nullptr) return "The source of " + kernelNameOf(chart, subject.path);
  if (subject.before == nullptr || subject.inspection->fault) return headlineOf(*subject.inspection);
  return fmt::format("What changes from {} to {}",
                     kernelNameOf(chart, chart.options.view.against.value_or(Path{})),
                     kernelNameOf(chart, subject.path));
}

std::string codeDetailsOf(const Chart& chart) {
  const CodeSubject subject{chart};
  if (!onGpu(subject.path.route))
    return "This is the code that the CPU paths time. Only a GPU's kernels are counted.";
  if (subject.inspection == nullptr) return "";
  if (const auto& fault = subject.inspection->fault)
    return paragraphOf({capitalised(clauseOf(*fault)) + ".", codeFactsOf(chart)});
  const bool advises = subject.before == nullptr && !subject.wastes.empty();
  return paragraphOf({advises ? cureFor(subject.wastes.front().cause) : "", codeFactsOf(chart)});
}

std::string codeFactsOf(const Chart& chart) {
  const CodeSubject subject{chart};
  if (subject.inspection == nullptr || subject.veiled) return "";
  const Inspection& inspection = *subject.inspection;
  const bool knowsResources = !inspection.fault && !inspection.kernels.empty();
  return paragraphOf({knowsResources ? sentenceOf(inspection.kernels.front()) : "",
                      originOf(inspection, chart.names().size(static_cast<double>(inspection.size)))});
}

Plot paintCode(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const CodeSubject subject{chart};
  const std::vector<SourceFile> ofCpu{{"cpu.cpp", std::string{chart.workload.cpuSource}}};
  std::vector<ListedLine> lines;
  if (!onGpu(subject.path.route)) lines = listingOf(ofCpu);
  if (const Inspection* shown = subject.inspection)
    lines = subject.before == nullptr ? listingOf(shown->files)
                                      : differenceOf(subject.before->files, shown->files);
  // A teaching kernel's comments would give a prediction away.
  if (subject.veiled)
    std::erase_if(lines, [](const ListedLine& each) { return each.text.starts_with("//"); });
  if (lines.empty()) return paintExcuse(painter, bounds, chart, excuseFor(subject, chart.run.request));

  Plot plot{.area = bounds, .alongSizes = false};
  if (subject.veiled || bounds.width() < kNarrowestWithFindings) {
    paintListing(painter, bounds.adjusted(0, 2, 0, -4), chart, subject, lines, plot);
    return plot;
  }
  const double side = std::clamp(bounds.width() * 0.4, 250.0, 440.0);
  paintListing(painter, bounds.adjusted(0, 2, -side - 14, -4), chart, subject, lines, plot);
  const QRectF right{bounds.right() - side, bounds.top() + 2, side - 2, bounds.height() - 4};
  const double below = std::clamp(right.height() * 0.45, 140.0, 220.0);
  const bool hasRoomForCurves = right.height() - below >= 150;
  if (hasRoomForCurves) paintCurves(painter, right.adjusted(0, 0, 0, -below - 6), chart);
  paintFinding(painter, hasRoomForCurves ? right.adjusted(0, right.height() - below, 0, 0) : right, chart,
               subject);
  return plot;
}

}  // namespace breakeven::ui
