#include "ui/state/viewpoint.hpp"

#include "core/analysis/explanation.hpp"
#include "core/analysis/findings.hpp"
#include "core/analysis/ladder.hpp"

namespace breakeven::ui {

namespace {

/// The tuned kernel is often a library's, so the user's own or a teaching kernel comes first.
Path pathWithCode(const WorkloadInfo& workload, const Request& request) {
  const auto isVariant = [](const Path& path) { return onGpu(path.route) && !path.variant.empty(); };
  if (const auto own = std::ranges::find_if(request.paths, isOwn); own != request.paths.end()) return *own;
  if (const auto main = mainPath(workload, request); main && isVariant(*main)) return *main;
  if (const auto ticked = std::ranges::find_if(request.paths, isVariant); ticked != request.paths.end())
    return *ticked;
  return workload.firstTeachingPath();
}

}  // namespace

std::optional<Path> Viewpoint::pathOf(const WorkloadInfo& workload, const Request& request) const {
  if (kind == ChartKind::Code) {
    const bool canShow = phasePath && (request.has(*phasePath) || !isOwn(*phasePath));
    return canShow ? phasePath : pathWithCode(workload, request);
  }
  return phasePath && request.has(*phasePath) ? phasePath : mainPath(workload, request);
}

Pin::Pin(QString label, const WorkloadInfo& of, Run points, std::vector<Path> changed)
    : name{std::move(label)}, workload{of}, run{std::move(points)}, before{std::move(changed)} {
  for (const auto& point : run.points) {
    if (draws(point.path)) origins.insert(point.origin);
  }
  if (const Findings findings = findingsOf(workload, run); !findings.verdicts.empty() && before.empty()) {
    const Verdict& verdict = findings.verdicts.front();
    if (const auto edge = verdict.crossover()) {
      crossover = edge->size;
    } else if (verdict.wins.empty()) {
      otherwise = "no clear win";
    } else {
      otherwise = verdict.all(1) && verdict.gaps.empty() ? "wins at every size" : "wins at some sizes";
    }
  }
}

bool Pin::fits(const Request& request) const {
  return run.request.swept == request.swept &&
         (run.request.workload == request.workload || !workload.knowsWork || !request.abilities().knowsWork);
}

Request requestFor(const Viewpoint& view, const WorkloadInfo& workload, Request request, std::int64_t focus,
                   std::span<const Parameter* const> forMap) {
  const ChartKind kind = view.kind;
  request.countedSize = focus;
  request.counting =
      kind == ChartKind::Code || kind == ChartKind::Roofline ? Counting::All : Counting::Suspects;
  request.countedFirst.reset();
  if (kind == ChartKind::Code) {
    request.include(request.countedFirst.emplace(view.pathOf(workload, request).value_or(Path{})));
    if (view.against && !isOwn(*view.against)) request.include(*view.against);
  }
  request.roofs = kind == ChartKind::Throughput || kind == ChartKind::Roofline;
  request.pictures = kind == ChartKind::Picture;
  request.traced.assign(kind == ChartKind::Timeline ? 1 : 0, focus);
  if (kind == ChartKind::Ladder) {
    for (const auto& path : ladderPaths(workload, request)) request.include(path);
  }
  const bool isOffered = std::ranges::count(forMap, request.across, &Parameter::id) > 0;
  if (kind != ChartKind::Map || forMap.empty()) {
    request.across.clear();
  } else if (!isOffered) {
    const auto repeats = std::ranges::find(forMap, true, &Parameter::repeats);
    request.across = (repeats == forMap.end() ? forMap.front() : *repeats)->id;
  }
  return request;
}

}  // namespace breakeven::ui
