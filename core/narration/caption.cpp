#include "core/narration/caption.hpp"

#include <cmath>
#include <limits>

#include "core/analysis/flatness.hpp"
#include "core/analysis/ladder.hpp"
#include "core/analysis/statistics.hpp"
#include "core/base/plain_text.hpp"
#include "core/model/answers.hpp"
#include "core/narration/names.hpp"

namespace breakeven {
namespace {

std::string samplesOf(const Run& run) {
  if (std::ranges::count(run.points, Origin::Imported, &Point::origin) > 0)
    return "Repeated sizes show their median.";
  int least = std::numeric_limits<int>::max();
  int most = 0;
  for (const auto& point : run.points) {
    if (!point.ok() || point.timing.samples == 0) continue;
    least = std::min(least, point.timing.samples);
    most = std::max(most, point.timing.samples);
  }
  if (most == 0) return "";
  if (most == 1) return "Each time is that of one run of its program.";
  const std::string count = (least < most ? formatCount(least) + " to " : "") + formatCount(most);
  const std::string fewer = least < kSamplesForInterval
                                ? fmt::format(" (or the range, below {} samples)", kSamplesForInterval)
                                : "";
  if (!run.request.abilities().verifies)
    return fmt::format("Medians of {} runs of each program, with 95% intervals{}.", count, fewer);
  const auto firm = std::ranges::count_if(run.points, &Point::firm);
  const std::string inRounds =
      firm > 1 ? fmt::format(" {} points were measured in rounds, whose spread is their interval.", firm)
               : "";
  return fmt::format(
      "Medians of {} samples of host wall time, with 95% intervals{}; every output verified.{}", count, fewer,
      inRounds);
}

/// What the clock covers on each GPU route. Its variants share that, unless they move data themselves.
std::string coverageOf(const WorkloadInfo& workload, const Run& run) {
  if (!workload.knowsWork) return "";
  const Names names{workload, run};
  std::vector<std::string> parts;
  std::set<Route> described;
  for (const auto& path : run.request.paths) {
    if (!onGpu(path.route)) continue;
    const Variant* variant = workload.variantOf(path);
    if (variant != nullptr && variant->movesData) {
      parts.push_back(names.quoted(path) + " times its launches and the copies between them");
    } else if (described.insert(path.route).second) {
      const bool resident = path.route == Route::GpuResident;
      const std::string_view limit =
          resident && names.firstBeyondVram(path) != nullptr ? ", as far as it fits" : "";
      const Path named = run.request.has({path.route}) ? Path{path.route} : path;
      parts.push_back(fmt::format("{} times {}{}", names.quoted(named),
                                  inWordsOf(run, std::string{coverage(path.route)}), limit));
    }
  }
  return parts.empty() ? "" : fmt::format("{}.", fmt::join(parts, "; "));
}

/// "NVIDIA H100, recorded 2027-01-31": the hardware and the origin of the GPU paths, or of the CPU paths.
std::string sourceOf(const Run& run, bool gpu) {
  const Point* point = firstOn(run, gpu);
  if (point == nullptr) return "";
  const Machine& machine = run.machine(point->machine);
  const CpuInfo& cpu = machine.cpu;
  const GpuInfo card = machine.gpu.value_or(GpuInfo{.name = "unnamed"});
  const std::string hardware = gpu ? card.name + (card.openClDriver.empty() ? "" : ", through OpenCL")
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

std::string outOfOrder(const WorkloadInfo& workload, const Run& run) {
  const auto inversions = inversionsOf(run);
  if (inversions.empty()) return "";
  const Names names{workload, run};
  const Inversion worst = std::ranges::max(inversions, {}, &Inversion::factor);
  return fmt::format("{} does more than {}, so where its time is the shorter, as at {}, that is noise.",
                     names.quoted(worst.more->path), names.quoted(worst.less->path),
                     names.size(static_cast<double>(run.sizeOf(*worst.more))));
}

std::string whoseTimes(const Run& run) {
  if (run.points.empty()) return "";
  const Machine& machine = run.machines.front();
  const std::string title = printableLine(run.title);
  if (machine.id != kLocalMachine) return fmt::format("Imported from {}.", title);
  return fmt::format("Measured {} by running {}, on a machine with {}.", machine.date, title,
                     machine.cpu.name);
}

std::string startUpOf(const WorkloadInfo& workload, const Run& run) {
  const Names names{workload, run};
  std::vector<std::string> whole;
  bool anyPrinted = false;
  for (const Path& path : run.request.paths) {
    const Curve curve = curveOf(run, path);
    if (curve.empty()) continue;
    if (curve.front().point->wholeProcess) {
      whole.push_back(names.quoted(path));
    } else {
      anyPrinted = true;
    }
  }
  if (!anyPrinted) return "Each time is that of the whole process, so start-up is included.";
  return fmt::format(
      "For {}, the time is that of the whole process, so start-up is included; the other times are "
      "those that the programs print.",
      listOf(whole));
}

std::string questionOfWaiting(const WorkloadInfo& workload, const Run& run) {
  const Names names{workload, run};
  for (const Path& path : run.request.paths) {
    const auto flat = flatnessOf(run, path);
    if (!flat) continue;
    return fmt::format(
        "Does the program wait for the GPU before it reads the clock? {} hardly grows, and is still "
        "{} at {}, where the CPU takes {}.",
        names.quoted(path), formatTime(flat->seconds), names.size(flat->size), formatTime(flat->cpuSeconds));
  }
  return "";
}

std::string evictedSizesOf(const WorkloadInfo& workload, const Run& run) {
  std::set<double> sizes;
  for (const Point& point : run.points) {
    if (point.evicted) sizes.insert(static_cast<double>(run.sizeOf(point)));
  }
  const Names names{workload, run};
  if (sizes.size() == 1) return names.size(*sizes.begin());
  return fmt::format("{} sizes from {}", sizes.size(), names.sizes(*sizes.begin(), "to", *sizes.rbegin()));
}

std::string sentenceOn(const WorkloadInfo& workload, const Run& run, Caveat caveat) {
  switch (caveat) {
    case Caveat::Unfinished:
      return "This run stopped before its end, so sizes may be missing.";
    case Caveat::Busy:
      return "The machine was busy: other work took its CPU time, or its cores slowed down, so some times "
             "are too "
             "long. Close other programs, and measure again.";
    case Caveat::IdleClocks:
      return "The GPU stayed at its idle clocks for some points, so those times are too long.";
    case Caveat::TwoMachines:
      return "";
    case Caveat::UnvalidatedModel:
      return "This is an unvalidated estimate, from published figures and a model calibrated on an H100. Its "
             "band "
             "is the model's doubt.";
    case Caveat::CalibratedModel:
      return "The model is calibrated on an H100. Its band is the model's doubt.";
    case Caveat::Interpolated:
      return "Times marked ≈ are interpolated between recorded sizes.";
    case Caveat::OutOfOrder:
      return outOfOrder(workload, run);
    case Caveat::Spilled:
      return "Beyond the VRAM budget, Breakeven itself places the rest of the data in host memory; the time "
             "is "
             "really measured.";
    case Caveat::Streamed:
      return "Beyond the VRAM budget, Breakeven itself streams the data in tiles, through pinned memory, "
             "which can "
             "beat plain copies; the time is really measured.";
    case Caveat::Evicted:
      return fmt::format(
          "At {}, Windows' driver moved part of the data from VRAM to system memory by itself. That is the "
          "driver's own VRAM cliff, and the data there is not resident.",
          evictedSizesOf(workload, run));
    case Caveat::F64:
      return "f64 speed depends on the card: an H100 multiplies f64 matrices faster than f32 ones, while "
             "consumer cards are about 64× slower in f64.";
    case Caveat::Tf32:
      return "cuBLAS used TF32, which rounds the inputs to 10 bits of mantissa.";
    case Caveat::Unverified:
      return "Breakeven has not verified the results behind these times.";
    case Caveat::StartUp:
      return startUpOf(workload, run);
    case Caveat::MayNotWait:
      return questionOfWaiting(workload, run);
    case Caveat::SharedMemory:
      return "This GPU shares the CPU's memory. Its copies move data from one part of the RAM to another, "
             "over no bus, "
             "and it has no VRAM cliff; a budget only imitates one.";
    case Caveat::CpuAsDevice:
      return "The OpenCL device is the CPU itself, so these times say nothing about any graphics card.";
    case Caveat::NoBlas:
      return "cuBLAS is not installed, so the GPU ran Breakeven's own, slower, kernel. To get it, install "
             "NVIDIA's CUDA Toolkit; on Linux, put its lib folder on LD_LIBRARY_PATH.";
  }
  return "";
}

}  // namespace

std::string settingsOf(const WorkloadInfo& workload, const Request& request) {
  if (!workload.knowsWork) return "";
  std::string text = fmt::format("{}: {}", workload.title, workload.formula);
  for (const auto& parameter : workload.parameters) {
    const Value& value = request.settings.at(parameter.id);
    if (parameter.id == request.swept || parameter.id == request.across || value == Value{""}) continue;
    const bool prominent = !parameter.folded && parameter.scope == Parameter::Scope::All;
    if (value == parameter.initial && !prominent) continue;
    if (parameter.phrase.empty()) {
      text += fmt::format(", {} {}", parameter.id, parameter.text(value));
    } else {
      text += ", " + workload.phrase(parameter.id, amountOf(request.settings, parameter.id));
    }
  }
  return text + ".";
}

std::string provenanceOf(const Run& run) {
  if (!run.request.abilities().knowsWork) return whoseTimes(run);
  std::vector<std::string> parts;
  if (comparesTwoMachines(run)) parts.emplace_back("Two machines are compared.");
  for (const bool gpu : {false, true}) {
    if (firstOn(run, gpu) != nullptr)
      parts.push_back(fmt::format("{}: {}.", gpu ? "GPU" : "CPU", sourceOf(run, gpu)));
  }
  return inWordsOf(run, paragraphOf(parts));
}

std::vector<std::string> cautionsOf(const WorkloadInfo& workload, const Run& run,
                                    const std::set<Caveat>& caveats) {
  std::vector<std::string> cautions;
  cautions.reserve(caveats.size());
  for (const Caveat caveat : caveats) cautions.push_back(inWordsOf(run, sentenceOn(workload, run, caveat)));
  std::erase(cautions, "");
  return cautions;
}

std::vector<std::string> captionOf(const WorkloadInfo& workload, const Run& run) {
  std::vector<std::string> lines{settingsOf(workload, run.request), provenanceOf(run),
                                 coverageOf(workload, run), samplesOf(run)};
  std::ranges::move(cautionsOf(workload, run, caveatsOf(run)), std::back_inserter(lines));
  if (!workload.knowsWork) lines.push_back(paragraphOf(run.notes));
  std::erase(lines, "");
  return lines;
}

std::vector<std::string> gapsOf(const WorkloadInfo& workload, const Run& run) {
  constexpr std::size_t kMost = 12;
  const Names names{workload, run};
  std::vector<std::string> gaps;
  std::set<std::pair<Path, Status>> explained;
  for (const auto& point : run.points) {
    if (point.ok() || gaps.size() == kMost ||
        (!explained.emplace(point.path, point.status).second && !point.faulty()))
      continue;
    gaps.push_back(fmt::format("{} at {}: {} ({}).", names.quoted(point.path),
                               names.size(static_cast<double>(run.sizeOf(point))), id(point.status),
                               inWordsOf(run, point.reason)));
  }
  return gaps;
}

std::string textOf(const Run& run, const std::vector<OneOff>& costs) {
  std::vector<std::string> parts;
  parts.reserve(costs.size());
  for (const auto& cost : costs) parts.push_back(fmt::format("{} {}", cost.what, formatTime(cost.seconds)));
  return fmt::format("{}{}", fmt::join(parts, ", "),
                     run.request.usesModel() ? " (as recorded on an H100)" : "");
}

std::string oneOffsOf(const Run& run) {
  const Point* gpu = firstOn(run, true);
  if (gpu == nullptr) return "";
  std::vector<OneOff> costs = run.machine(gpu->machine).oneOffs;
  std::erase_if(costs, [&](const OneOff& cost) {
    return std::ranges::none_of(run.points, [&](const Point& point) { return needs(point, cost); });
  });
  return costs.empty() ? "" : fmt::format("Paid once, and outside these times: {}.", textOf(run, costs));
}

std::string rightDigitsOf(const Point& point) {
  return fmt::format("about {:.1f} digits", -std::log10(point.error));
}

}  // namespace breakeven
