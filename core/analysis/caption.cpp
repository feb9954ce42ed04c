#include "core/analysis/caption.hpp"

#include <limits>
#include <set>

namespace breakeven {
namespace {

const Point* firstOn(const Run& run, bool gpu) {
  const auto found = std::ranges::find_if(
      run.points, [&](const Point& point) { return point.ok() && onGpu(point.path.route) == gpu; });
  return found == run.points.end() ? nullptr : &*found;
}

std::string samplesOf(const Run& run) {
  if (run.request.workload == kImported)
    return "Repeated sizes show their median. Breakeven did not take or verify these times.";
  int least = std::numeric_limits<int>::max();
  int most = 0;
  for (const auto& point : run.points) {
    if (!point.ok() || point.origin == Origin::Modelled) continue;
    least = std::min(least, point.timing.samples);
    most = std::max(most, point.timing.samples);
  }
  if (most == 0) return "";
  return fmt::format(
      "Medians of {}{} samples of host wall time, with 95% intervals{}; every output verified.",
      least < most ? formatCount(least) + " to " : "", formatCount(most),
      least < 6 ? " (or the range, below 6 samples)" : "");
}

std::string coverageOf(const WorkloadInfo& workload, const Request& request) {
  std::vector<std::string> parts;
  for (const Route route : workload.routes) {
    if (onGpu(route) && std::ranges::find(request.paths, route, &Path::route) != request.paths.end()) {
      parts.push_back(fmt::format("“{}” times {}", label(route), coverage(route)));
    }
  }
  return parts.empty() ? "" : fmt::format("{}.", fmt::join(parts, "; "));
}

}  // namespace

std::string settingsOf(const WorkloadInfo& workload, const Request& request) {
  if (workload.imported()) return "";
  std::string text = fmt::format("{}: {}", workload.title, workload.formula);
  for (const auto& parameter : workload.parameters) {
    const Value& value = request.settings.at(parameter.id);
    if (parameter.id == request.swept || parameter.id == request.across || value == Value{""}) continue;
    if (value != parameter.initial || (!parameter.folded && parameter.scope == Parameter::Scope::All)) {
      text += fmt::format(", {} {}", parameter.id, parameter.text(value));
    }
  }
  return text + ".";
}

std::string sourceOf(const Run& run, bool gpu) {
  const Point* point = firstOn(run, gpu);
  if (point == nullptr) return "";
  const Machine& machine = run.machine(point->machine);
  const CpuInfo& cpu = machine.cpu;
  const std::string hardware = gpu ? machine.gpu.value_or(GpuInfo{.name = "unnamed"}).name
                                   : fmt::format("{}, {} thread{}, {}", cpu.name, cpu.threads,
                                                 cpu.threads == 1 ? "" : "s", cpu.instructions);
  std::set<Origin> origins;
  for (const auto& each : run.points) {
    if (each.ok() && onGpu(each.path.route) == gpu) origins.insert(each.origin);
  }
  const std::string changes = gpu ? describe(run.request.whatIf) : "";
  std::string text = hardware + (changes.empty() ? "" : " with " + changes);
  for (const Origin origin : origins)
    text +=
        origin == Origin::Modelled ? ", modelled (dashed)" : fmt::format(", {} {}", id(origin), machine.date);
  return text;
}

bool comparesTwoMachines(const Run& run) {
  const Point* cpu = firstOn(run, false);
  const Point* gpu = firstOn(run, true);
  return cpu != nullptr && gpu != nullptr && cpu->machine != gpu->machine;
}

std::string provenanceOf(const Run& run) {
  if (run.request.workload == kImported) return fmt::format("Imported from {}.", run.title);
  std::vector<std::string> parts;
  if (comparesTwoMachines(run) && !run.request.usesModel()) parts.emplace_back("Two machines are compared.");
  for (const bool gpu : {false, true}) {
    if (firstOn(run, gpu) != nullptr)
      parts.push_back(fmt::format("{}: {}.", gpu ? "GPU" : "CPU", sourceOf(run, gpu)));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

std::vector<std::string> cautionsOf(const Run& run) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(run.points, test); };
  std::vector<std::string> cautions;
  if (const GpuPreset* preset = findPreset(run.request.gpu);
      preset != nullptr && firstOn(run, true) != nullptr) {
    cautions.emplace_back(
        preset->validated && run.request.whatIf == WhatIf{}
            ? "The model is calibrated on an H100."
            : "This is an unvalidated estimate, from published figures and a model calibrated on an H100.");
  }
  if (any([](const Point& point) { return point.overflow > 0 && point.origin != Origin::Modelled; })) {
    cautions.push_back(
        fmt::format("Beyond the VRAM budget, Breakeven itself {}; the time is really measured.",
                    chosen(run.request.settings, "over-budget", "stream")
                        ? "streams the data from host memory in tiles"
                        : "places the rest of the data in host memory"));
  }
  if (chosen(run.request.settings, "precision", "f64") && any([](const Point& point) {
        return onGpu(point.path.route) && point.work.operations > point.work.traffic;
      })) {
    cautions.emplace_back(
        "f64 speed depends on the card: an H100 multiplies f64 matrices faster than f32 ones, while consumer "
        "cards are about 64× slower in f64.");
  }
  if (any([](const Point& point) { return point.kernel.find("TF32") != std::string::npos; })) {
    cautions.emplace_back(
        "cuBLAS used TF32, which rounds the inputs to 10 bits of mantissa; the other paths did not.");
  }
  if (any([](const Point& point) { return point.kernel.find("no cuBLAS") != std::string::npos; })) {
    cautions.emplace_back(
        "cuBLAS is not installed, so the GPU ran Breakeven's own, slower, tiled kernel. To get it, install "
        "the CUDA toolkit, and put its lib folder on LD_LIBRARY_PATH.");
  }
  return cautions;
}

std::vector<std::string> captionOf(const WorkloadInfo& workload, const Run& run) {
  std::vector<std::string> lines{settingsOf(workload, run.request), provenanceOf(run),
                                 coverageOf(workload, run.request), samplesOf(run)};
  std::ranges::move(cautionsOf(run), std::back_inserter(lines));
  std::erase(lines, "");
  return lines;
}

std::vector<std::string> gapsOf(const WorkloadInfo& workload, const Run& run) {
  constexpr std::size_t kMost = 12;
  std::vector<std::string> gaps;
  std::set<std::pair<Path, Status>> explained;
  for (const auto& point : run.points) {
    if (point.ok() || gaps.size() == kMost ||
        (!explained.emplace(point.path, point.status).second && !point.faulty()))
      continue;
    gaps.push_back(fmt::format("“{}” at {}: {} ({}).", workload.label(point.path),
                               workload.phrase(run.request.swept, static_cast<double>(run.sizeOf(point))),
                               id(point.status), point.reason));
  }
  return gaps;
}

std::string oneOffsOf(const Run& run) {
  const Point* gpu = firstOn(run, true);
  if (gpu == nullptr) return "";
  std::vector<std::string> costs;
  for (const auto& cost : run.machine(gpu->machine).oneOffs) {
    costs.push_back(fmt::format("{} {}", cost.what, formatTime(cost.seconds)));
  }
  return fmt::format("{}{}", fmt::join(costs, ", "),
                     run.request.usesModel() && !costs.empty() ? " (as recorded on an H100)" : "");
}

}  // namespace breakeven
