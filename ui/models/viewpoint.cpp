#include "ui/models/viewpoint.hpp"

#include <set>

#include "core/analysis/findings.hpp"
#include "core/analysis/ladder.hpp"

namespace breakeven::ui {

Pin::Pin(QString label, const WorkloadInfo& of, Run points, bool isBefore)
    : name{std::move(label)}, workload{of}, run{std::move(points)}, before{isBefore} {
  std::set<std::string_view> origins;
  for (const auto& point : run.points) origins.insert(id(point.origin));
  std::string text = fmt::format("{}", fmt::join(origins, ", "));
  if (const Findings findings = findingsOf(workload, run); !findings.verdicts.empty() && !before) {
    const auto& wins = findings.verdicts.front().wins;
    const auto from = wins.empty() ? std::nullopt : wins.back().from;
    text.insert(
        0, from ? fmt::format("crossover ≈ {}; ", workload.parameter(run.request.swept).format(from->size))
                : "no crossover; ");
  }
  summary = QString::fromStdString(text);
}

bool Pin::fits(const Request& request) const {
  return run.request.swept == request.swept &&
         (run.request.workload == request.workload || workload.imported() || request.workload == kImported);
}

Request requestFor(ChartKind kind, const WorkloadInfo& workload, Request request, std::int64_t focus) {
  request.roofs = kind == ChartKind::Throughput || kind == ChartKind::Roofline;
  request.pictures = kind == ChartKind::Picture;
  request.traced.assign(kind == ChartKind::Timeline ? 1 : 0, focus);
  if (kind == ChartKind::Ladder) {
    for (const auto& path : ladderPaths(workload, request)) request.include(path);
  }
  const auto choices = workload.mapParameters(request.swept);
  if (kind != ChartKind::Map || choices.empty()) {
    request.across.clear();
  } else if (request.across.empty()) {
    const auto repeats = std::ranges::find(choices, true, &Parameter::repeats);
    request.across = (repeats == choices.end() ? choices.front() : *repeats)->id;
  }
  return request;
}

}  // namespace breakeven::ui
