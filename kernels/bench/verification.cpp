#include "kernels/bench/verification.hpp"

#include "kernels/bench/catalogue.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven {
namespace {

/// Small enough for a naive kernel on one core, or for a GPU under a sanitizer.
constexpr double kMostWork = 4e8;
constexpr std::int64_t kMostInSharedArray = 4096;

bool isCommon(const Parameter& parameter) {
  return parameter.id == "size" || parameter.id == "over-budget" || parameter.id.starts_with("vram-");
}

}  // namespace

std::vector<Settings> awkwardSettings(const WorkloadInfo& workload, Route route) {
  std::vector<Settings> cases;
  const auto fits = [&](const Settings& settings) {
    if (number(settings, "size") > workload.sizes.last) return false;
    const Work work = workload.work(settings);
    return work.amount() <= kMostWork * (work.weight > 1 ? 5 : 1);
  };
  // The last is more than two levels of the largest blocks cover.
  for (const std::int64_t size : {1, 2, 15, 127, 256, 509, 1031, 4099, 65537, 1051003}) {
    if (const Settings settings = with(workload.defaults(), "size", size); fits(settings))
      cases.push_back(settings);
  }
  const Settings largest = cases.back();

  Settings all = with(workload.defaults(), "size", std::int64_t{131});
  std::int64_t odd = 3;
  for (const auto& parameter : workload.parameters) {
    if (isCommon(parameter) || parameter.offered.empty() || !parameter.affects(route)) continue;
    const Value value = parameter.numeric() ? std::min(odd += 34, parameter.most) : parameter.offered.back();
    for (const Settings& settings :
         {with(largest, parameter.id, value), with(cases[3], parameter.id, value),
          with(cases[3], parameter.id, parameter.numeric() ? std::int64_t{1} : value)}) {
      if (fits(settings) && settings != cases.back()) cases.push_back(settings);
    }
    if (parameter.id != "cache") all[parameter.id] = value;
  }
  if (fits(all) && all.size() > 1) cases.push_back(all);

  if (!onGpu(route) || !largest.contains("vram-budget")) return cases;
  for (const char* policy : {"spill", "stream"}) {
    for (const double share : {0.3, 0.8}) {
      const auto budget = static_cast<std::int64_t>(workload.work(largest).footprint * share);
      cases.push_back(with(with(largest, "vram-budget", budget), "over-budget", policy));
    }
  }
  return cases;
}

std::vector<Settings> awkwardShapes(const WorkloadInfo& workload) {
  std::vector<Settings> cases = awkwardSettings(workload, Route::CpuSingle);
  const std::vector<std::string>& followed = workloadFor(workload).signature.followed;
  std::erase_if(cases, [&](const Settings& settings) {
    return std::ranges::any_of(workload.parameters, [&](const Parameter& parameter) {
      const bool isPassed = parameter.id == "size" || std::ranges::count(followed, parameter.id) > 0;
      return !isPassed && settings.at(parameter.id) != parameter.initial;
    });
  });
  // A kernel may size an array of its own by such a parameter's usual value.
  for (const std::string& id : followed) {
    const std::int64_t most = workload.parameter(id).most;
    const Settings widest = with(with(workload.defaults(), "size", std::int64_t{127}), id, most);
    if (most <= kMostInSharedArray && std::ranges::count(cases, widest) == 0) cases.push_back(widest);
  }
  std::ranges::stable_sort(cases, {},
                           [&](const Settings& settings) { return workload.work(settings).amount(); });
  return cases;
}

std::string describe(const WorkloadInfo& workload, const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& parameter : workload.parameters) {
    const Value& value = settings.at(parameter.id);
    if (parameter.id == "size" || value != parameter.initial)
      parts.push_back(parameter.id + "=" + parameter.text(value));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace breakeven
