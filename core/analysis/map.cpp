#include "core/analysis/map.hpp"

#include <cmath>
#include <set>

#include "core/model/answers.hpp"

namespace breakeven {

std::vector<std::int64_t> mapValuesOf(const Parameter& parameter) {
  std::set<std::int64_t> values;
  for (const auto& offered : parameter.offered) {
    const auto value = std::get<std::int64_t>(offered);
    if (value == 0) continue;
    if (!values.empty())
      values.insert(
          std::llround(std::sqrt(static_cast<double>(*values.rbegin()) * static_cast<double>(value))));
    values.insert(value);
  }
  return {values.begin(), values.end()};
}

Request rowRequest(const WorkloadInfo& workload, const Request& request, std::int64_t value) {
  Request row = request;
  row.settings[request.across] = value;
  row.across.clear();
  row.traced.clear();
  row.focus.reset();
  const auto main = mainComparison(workload, request);
  if (!main) return row;
  const Comparison& comparison = row.compare.emplace(*main);
  // All cores are never slower than one, and far quicker to measure.
  const Path allCores{Route::CpuParallel};
  const auto baseline = comparison.baseline || !request.has(allCores) ? comparison.baseline : allCores;
  std::erase_if(row.paths, [&](const Path& path) {
    return path != comparison.challenger && (baseline ? path != baseline : onGpu(path.route));
  });
  return row;
}

std::vector<MapRow> mapOf(const WorkloadInfo& workload, const Run& run) {
  const std::string& across = run.request.across;
  if (across.empty()) return {};
  std::set<std::int64_t> values{number(run.request.settings, across)};
  for (const auto& point : run.mapPoints) {
    if (point.settings.contains(across)) values.insert(number(point.settings, across));
  }
  std::vector<MapRow> rows;
  for (const auto value : values) {
    Run row{.request = rowRequest(workload, run.request, value)};
    if (value == 0 || !row.request.compare) continue;
    const Comparison comparison = *row.request.compare;
    for (const auto* points : {&run.points, &run.mapPoints}) {
      for (const auto& point : *points) {
        if (row.request.has(point.path) && answers(workload, row.request, point)) row.add(point);
      }
    }
    Verdict verdict = judge(row, comparison);
    if (!verdict.duels.empty())
      rows.push_back({value, std::move(verdict), curveOf(row, comparison.challenger).front().point->origin});
  }
  // Among whole sweeps, a stray point would leave an empty stripe.
  const auto isSweep = [](const MapRow& row) { return row.verdict.duels.size() > 1; };
  if (std::ranges::any_of(rows, isSweep)) std::erase_if(rows, std::not_fn(isSweep));
  return rows;
}

}  // namespace breakeven
