#include "app/cli/commands.hpp"
#include "core/base/units.hpp"
#include "core/formats/kernel_file.hpp"
#include "kernels/bench/catalogue.hpp"

namespace breakeven::cli {
namespace {

std::pair<std::string, std::string> keyAndValue(const std::string& text, std::string_view option) {
  const auto equals = text.find('=');
  if (equals == std::string::npos)
    throw InputError{fmt::format("{} takes KEY=VALUE, not '{}'", option, text)};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void choosePaths(Request& request, const WorkloadInfo& workload, const RunOptions& options) {
  if (!options.paths.empty()) request.paths.clear();
  if (options.paths.empty() && options.gpu == kGpuNone && !std::ranges::all_of(workload.routes, onGpu)) {
    std::erase_if(request.paths, [](const Path& path) { return onGpu(path.route); });
  }
  for (const auto& text : options.paths) {
    for (const auto& path : text == "all" ? workload.offeredPaths() : std::vector{parsePath(text)})
      request.include(path);
  }
  if (!options.compare.empty()) request.setComparison(options.compare);
  if (!options.kernel.empty()) useKernel(workload, readKernel(options.kernel, options.debug), request);
  if (options.kernel.empty() && std::ranges::any_of(request.paths, isOwn))
    throw InputError{"the variant 'own' needs --kernel FILE"};
}

void chooseGpu(Request& request, const RunOptions& options) {
  request.setGpu(options.gpu);
  if (!options.whatIf.empty() && !request.usesModel())
    throw InputError{"--what-if changes a preset, so name one with --gpu; `devices` lists them"};
  if (!options.timeline.empty() && request.usesModel())
    throw InputError{"--timeline shows a real call, so it needs a live GPU or a recording"};
  if (options.recordedCpu && (request.runsGpu() || request.gpu == kGpuNone))
    throw InputError{"--recorded-cpu needs a recording or a preset as the GPU"};
  WhatIf& whatIf = request.whatIf;
  for (const auto& change : options.whatIf) {
    whatIf.infinite = whatIf.infinite || change == "infinite";
    if (change == "infinite") continue;
    const auto [key, value] = keyAndValue(change, "--what-if");
    constexpr std::array<std::string_view, 4> kKeys{"pcie", "vram", "launch", "f64"};
    if (std::ranges::count(kKeys, key) == 0) throw unknown("--what-if key", key, kKeys);
    const double amount = key == "launch" ? parseDuration(value) : static_cast<double>(parseQuantity(value));
    if (amount == 0) throw InputError{fmt::format("--what-if {} cannot be 0", key)};
    if (key == "pcie") {
      whatIf.busGeneration = static_cast<int>(std::min(amount, 100.0));
    } else {
      (key == "vram" ? whatIf.vramBytes : key == "launch" ? whatIf.launchSeconds : whatIf.f64) = amount;
    }
  }
}

}  // namespace

Request requestOf(const RunOptions& options) {
  const WorkloadInfo& workload = findWorkload(catalogue(), options.workload);
  Request request = workload.request();
  request.swept = options.swept;
  request.sizes = options.sizes.empty() ? workload.sizesFor(options.swept) : parseSizes(options.sizes);
  request.effort = parseId<Effort>(options.effort, "effort");
  request.recordedCpu = options.recordedCpu;
  request.roofs = options.roofs;
  request.via = options.via;
  request.across = options.map;
  if (!options.timeline.empty()) {
    request.traced = parseSizes(options.timeline).listed;
    if (request.traced.empty() ||
        !std::ranges::all_of(request.traced, [&](auto size) { return request.sizes.contains(size); }))
      throw InputError{"--timeline takes a list of sizes that are among those swept"};
  }
  for (const auto& setting : options.settings) {
    const auto [key, value] = keyAndValue(setting, "--set");
    const Parameter& parameter = workload.parameter(key);
    if (parameter.id == request.swept)
      throw InputError{parameter.id + " is swept, so give its values with --sizes"};
    request.settings[parameter.id] = parameter.parse(value);
  }
  chooseGpu(request, options);
  choosePaths(request, workload, options);
  workload.check(request);
  return request;
}

}  // namespace breakeven::cli
