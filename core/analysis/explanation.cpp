#include "core/analysis/explanation.hpp"

#include "core/analysis/advice.hpp"
#include "core/analysis/diagnosis.hpp"
#include "core/analysis/flatness.hpp"

namespace breakeven {

std::optional<Explanation> explain(const WorkloadInfo& workload, const Run& run, const Path& path,
                                   std::int64_t size) {
  auto point = pointAt(curveOf(run, path), static_cast<double>(size));
  if (!point || !onGpu(path.route)) return std::nullopt;
  const bool unsynced = path.route == Route::GpuUnsynced || flatnessOf(run, path);
  if (point->phases == Phases{} && !unsynced) return std::nullopt;
  point->settings[run.request.swept] = size;
  Explanation explanation = diagnose(workload, run, *point);
  advise(workload, run, explanation);
  return explanation;
}

void apply(const WorkloadInfo& workload, const Remedy& remedy, const Path& path, Request& request) {
  for (const auto& [name, value] : remedy.settings) request.settings[name] = value;
  if (!remedy.path) return;
  Comparison comparison{mainComparison(workload, request).value_or(Comparison{}).baseline, *remedy.path};
  // With no CPU to beat, the new path meets the old one.
  const bool hasCpu = !std::ranges::all_of(request.paths, onGpu, &Path::route);
  if (comparison.baseline == comparison.challenger || (!comparison.baseline && !hasCpu))
    comparison.baseline = path;
  if (path != comparison.baseline) std::erase(request.paths, path);
  request.include(comparison.challenger);
  if (comparison.baseline) request.include(*comparison.baseline);
  request.compare = comparison;
  if (comparison.baseline && comparison.baseline->route == Route::GpuUnsynced) request.compare.reset();
}

std::optional<Path> mainPath(const WorkloadInfo& workload, const Request& request) {
  const auto comparison = mainComparison(workload, request);
  if (!comparison) return request.paths.empty() ? std::nullopt : std::optional{request.paths.back()};
  const Path baseline = comparison->baseline.value_or(Path{});
  // Beside the best kernel, it is the other one that needs explaining.
  const bool againstVariant = onGpu(baseline.route) && !baseline.variant.empty();
  return againstVariant && comparison->challenger.variant.empty() ? baseline : comparison->challenger;
}

std::int64_t middleSize(const Sizes& sizes) {
  if (!sizes.listed.empty()) return sizes.listed[sizes.listed.size() / 2];
  const double middle = std::log2(static_cast<double>(sizes.first) * static_cast<double>(sizes.last)) / 2;
  return std::clamp<std::int64_t>(std::llround(std::exp2(std::round(middle))), sizes.first, sizes.last);
}

}  // namespace breakeven
