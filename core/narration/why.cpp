#include "core/narration/why.hpp"

#include "core/narration/code_text.hpp"
#include "core/narration/names.hpp"

namespace breakeven {
namespace {

std::string percent(double share) {
  if (share < 0.01) return "under 1%";
  if (share > 0.995 && share < 0.99999) return "over 99%";
  return fmt::format("{:.0f}%", 100 * std::min(share, 1.0));
}

std::string counted(double count, std::string_view thing) {
  return fmt::format("{} {}{}", formatCount(count), thing, count == 1 ? "" : "s");
}

class CauseWriter {
 public:
  CauseWriter(const WorkloadInfo& workload, const Run& run, const Explanation& facts)
      : names_{workload, run},
        facts_{facts},
        point_{facts.point},
        knowsWork_{workload.knowsWork},
        hasBus_{run.machine(point_.machine).gpu.value_or(GpuInfo{}).kind == DeviceKind::Discrete} {}

  [[nodiscard]] std::string text() const {
    if (!facts_.beneathCopies) return paragraphOf({about(facts_.cause), overflowUnsaid() ? spill() : ""});
    const std::string without =
        fmt::format("it takes {}, against the CPU's {}.", formatTime(facts_.residentSeconds),
                    formatTime(facts_.cpuSeconds()));
    const std::string both = point_.streamed()
                                 ? fmt::format("{} But even without copies {}", spill(), without)
                                 : fmt::format("Copies take {}, but even without them {}",
                                               shareOf(point_.phases.copies()), without);
    return paragraphOf({both, about(*facts_.beneathCopies)});
  }

  /// For a sentence that has given the kernel's rate already.
  [[nodiscard]] std::string asLimit() const {
    if (facts_.cause == Cause::Memory) return "the memory's bandwidth" + ofPeak() + ".";
    if (facts_.cause == Cause::Arithmetic) return "the arithmetic" + ofPeak() + ".";
    return uncapitalised(text());
  }

 private:
  /// A reader takes this path's data to be resident, so its overflow is named whatever the cause.
  [[nodiscard]] bool overflowUnsaid() const {
    const bool leftVram = point_.streamed() || point_.evicted;
    return point_.path.route == Route::GpuResident && leftVram && facts_.cause != Cause::Spill;
  }

  [[nodiscard]] std::string about(Cause cause) const {
    switch (cause) {
      case Cause::Unsynced:
        return knowsWork_
                   ? "The clock stopped before the GPU had done the work."
                   : "This time hardly grows with the work, so the clock may stop before the GPU is done.";
      case Cause::TooSmall:
        return tooSmall();
      case Cause::Launches:
        return paragraphOf({launches(), mistake()});
      case Cause::Copies:
        return paragraphOf({copies(), mistake()});
      case Cause::Allocation:
        return fmt::format("Allocating and freeing take {}.", shareOf(point_.phases.allocation()));
      case Cause::Spill:
        return spill();
      case Cause::FewThreads:
        return fewThreads();
      case Cause::Memory:
      case Cause::Arithmetic:
        return fmt::format("{}. It {} {}{}.", kernelShare(), facts_.rate.unit.bytes ? "moves" : "computes",
                           rate(), ofPeak());
      case Cause::F64:
        return fmt::format("This card has few f64 units. {}. It computes {}{} for f64.", kernelShare(),
                           rate(), ofPeak());
      default:
        return belowRoofs();
    }
  }

  [[nodiscard]] std::string shareOf(double seconds) const {
    return percent(seconds / point_.wholeOfPhases()) + " of the GPU's time";
  }
  [[nodiscard]] std::string kernelShare() const {
    return "The kernel takes " + shareOf(point_.phases[Phase::Compute]);
  }
  [[nodiscard]] std::string rate() const { return formatRate(facts_.rate.perSecond, facts_.rate.unit.name); }

  [[nodiscard]] std::string ofPeak() const {
    const KernelRate& rate = facts_.rate;
    const std::string_view peak = rate.rated ? "the rated peak" : "the peak";
    if (rate.share > 1.1 && rate.unit.bytes) return ", helped by a cache";
    if (rate.share > 1.1) return fmt::format(", on tensor cores, above {} of the ordinary units", peak);
    if (rate.share > 0.97) return fmt::format(", at {}", peak);
    return fmt::format(", at {} of {}", percent(rate.share), peak);
  }

  [[nodiscard]] std::string mistake() const {
    return facts_.mistake ? capitalised(facts_.mistake->what) + "." : "";
  }

  [[nodiscard]] std::string counts() const {
    if (!facts_.waste) return "";
    const auto& [file, number] = facts_.waste->line;
    return fmt::format("On line {} of {}, {} (simulated).", number, file, clauseOf(*facts_.waste));
  }

  [[nodiscard]] std::string spill() const {
    const double share = std::ceil(100 * point_.overflow / std::max(point_.work.footprint, point_.overflow));
    if (point_.evicted)
      return fmt::format("The driver has moved {:.0f}% of the data from VRAM to system memory.", share);
    if (!hasBus_)
      return fmt::format("{:.0f}% of the data is over the budget, so all of it is copied on every call.",
                         share);
    return fmt::format("{:.0f}% of the data does not fit in VRAM, {} the bus on every call.", share,
                       point_.streamed() ? "so all of it crosses" : "and crosses");
  }

  [[nodiscard]] std::string tooSmall() const {
    if (facts_.fasterAt) {
      return fmt::format(
          "The work is too small to fill the GPU: the kernel runs at {} here, and at {} at {}.", rate(),
          formatRate(facts_.fasterRate, facts_.rate.unit.name), names_.size(*facts_.fasterAt));
    }
    const std::string cpu = formatTime(facts_.cpuSeconds());
    if (facts_.demand.roundTrips > 0) {
      return fmt::format("The work is too small: the CPU is done in {}, and the GPU's kernels alone take {}.",
                         cpu, formatTime(facts_.kernelSeconds));
    }
    if (facts_.launchSeconds == 0) {
      return fmt::format(
          "The work is too small: the CPU is done in {}. The GPU's kernel alone takes {}, and must be "
          "launched.",
          cpu, formatTime(facts_.kernelSeconds));
    }
    const bool moves = point_.phases.copies() > 0 && point_.path.route != Route::GpuResident;
    const std::string times =
        fmt::format("The work is too small: the CPU is done in {}, and {}the GPU takes {}", cpu,
                    moves ? "even without copies " : "", formatTime(facts_.residentSeconds));
    const bool idle = facts_.kernelSeconds > 3 * facts_.launchSeconds && facts_.demand.threads > 0 &&
                      facts_.demand.threads < 1024 * facts_.multiprocessors;
    if (idle) return paragraphOf({fmt::format("{}, with {}.", times, threads()), excuse()});
    if (facts_.launchSeconds < facts_.residentSeconds / 10) return times + ".";
    return fmt::format("{}, of which {} is launching and waiting.", times,
                       formatTime(std::min(facts_.launchSeconds, facts_.residentSeconds)));
  }

  [[nodiscard]] std::string launches() const {
    const std::string share = shareOf(point_.phases[Phase::Launch]);
    if (facts_.demand.launches <= 2) return fmt::format("Launching and waiting take {}.", share);
    return fmt::format("Launching and waiting take {}, for {} launches.", share,
                       formatCount(facts_.demand.launches));
  }

  [[nodiscard]] std::string copies() const {
    if (facts_.demand.launches == 0) {
      return fmt::format("The copy moves {}, its latency included.",
                         formatRate(point_.work.traffic / point_.timing.median, "B/s"));
    }
    std::string share = fmt::format("Copies take {}.", shareOf(point_.phases.copies()));
    if (!facts_.failsToWin() || facts_.mistake) return share;
    return fmt::format("{} {} takes {}, against the CPU's {}.", share,
                       facts_.launchSeconds > 0 ? "Without them it" : "Its kernel alone",
                       formatTime(facts_.residentSeconds), formatTime(facts_.cpuSeconds()));
  }

  [[nodiscard]] std::string threads() const {
    return fmt::format("only {} for {:.0f} multiprocessors", counted(facts_.demand.threads, "thread"),
                       facts_.multiprocessors);
  }
  [[nodiscard]] std::string excuse() const { return facts_.demand.mistake.value_or(Mistake{}).excuse; }

  [[nodiscard]] std::string fewThreads() const {
    const Demand& demand = facts_.demand;
    if (!facts_.shapeStarves) {
      const std::string shortage =
          fmt::format("{}, and has {}: too few to fill the GPU.", kernelShare(), threads());
      return paragraphOf({shortage, facts_.mistake ? mistake() : excuse()});
    }
    const std::string block = counted(demand.blockThreads, "thread");
    if (demand.blocks == 0)
      return fmt::format("{}. Its blocks have only {}, too few to keep a multiprocessor busy.", kernelShare(),
                         block);
    return fmt::format("{}. It has only {} of {} for {:.0f} multiprocessors: too few to fill the GPU.",
                       kernelShare(), counted(demand.blocks, "block"), block, facts_.multiprocessors);
  }

  [[nodiscard]] std::string belowRoofs() const {
    if (!knowsWork_) return kernelShare() + ". These times do not show why.";
    const std::string speed = fmt::format("{}, at {}", kernelShare(), rate());
    if (facts_.mistake || facts_.waste) return paragraphOf({speed + ".", mistake(), counts()});
    if (facts_.rate.share == 0)
      return speed + ". There is no peak to hold that against, so the cause is not known.";
    return speed + ". That is far below the peaks of both memory and arithmetic, and the cause is not known.";
  }

  Names names_;
  const Explanation& facts_;
  const Point& point_;
  bool knowsWork_;
  bool hasBus_;
};

/// "“Threads per block” back to auto and “Blocks” back to auto"
std::string changesOf(const WorkloadInfo& workload, const Settings& settings) {
  std::vector<std::string> changes;
  for (const auto& [name, value] : settings) {
    const Parameter& parameter = workload.parameter(name);
    changes.push_back(fmt::format("“{}” back to {}", parameter.label, parameter.text(value)));
  }
  return listOf(changes);
}

std::string mainAdviceOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation) {
  const Names names{workload, run};
  const Remedy remedy = explanation.remedy.value_or(Remedy{});
  const std::string example = remedy.size ? ", such as " + names.size(static_cast<double>(*remedy.size)) : "";
  switch (explanation.advice) {
    case Advice::None:
      return "";
    case Advice::Wait:
      return "Wait for the GPU before reading the clock.";
    case Advice::FreeArrays:
      return "Free the arrays that are no longer needed.";
    case Advice::Stream:
      return "Stream tiles through the VRAM, so that the arithmetic hides the copies.";
    case Advice::FitInVram:
      return "Work on no more than fits" + example + ".";
    case Advice::ReuseBuffers:
      return "Allocate once, and reuse the buffers.";
    case Advice::PinMemory:
      return "Copy from pinned memory.";
    case Advice::KeepResident:
      return "Keep the data on the GPU, and run more work per copy.";
    case Advice::MoreArithmetic:
      return fmt::format("{} the GPU more arithmetic for each byte that it moves.",
                         explanation.failsToWin() ? "Leave this work to the CPU, or give" : "Give");
    case Advice::ChangeKernel: {
      const Variant* cure = workload.variantOf(remedy.path.value_or(Path{}));
      return cure == nullptr ? "Change to the tuned kernel."
                             : fmt::format("Change the kernel to “{}”.", cure->label);
    }
    case Advice::UndoSettings:
      return fmt::format("Set {}.", changesOf(workload, remedy.settings));
    case Advice::MendLine:
      return cureFor(explanation.waste.value_or(Waste{}).cause);
    case Advice::UseF32:
      return "Use f32, if that is exact enough.";
    case Advice::FuseLaunches:
      return "Launch less often: fuse the kernels, or replay them as a graph.";
    case Advice::MoreWork:
      return "Give each call more work" + example + ".";
    case Advice::UseCpu:
      return "Leave work this small to the CPU, or batch much more of it into one call.";
    case Advice::FairBaseline:
      return fmt::format("{} is a weak baseline. Compare with every core, vectorised.",
                         names.quoted(explanation.duel.value_or(Duel{}).baseline));
  }
  return "";
}

}  // namespace

std::string causeOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation) {
  return inWordsOf(run, CauseWriter{workload, run, explanation}.text());
}

std::string whyOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation) {
  const CauseWriter cause{workload, run, explanation};
  const RateUnit unit{explanation.point.work};
  const double amount = unit.amountOf(explanation.point.work);
  if (!explanation.wins() || amount == 0 || explanation.kernelSeconds <= 0)
    return inWordsOf(run, cause.text());
  const double kernel = std::min(explanation.kernelSeconds, explanation.point.timing.median);
  const bool isOfResidentPath = explanation.kernelSeconds != explanation.point.phases[Phase::Compute];
  return fmt::format(
      "It wins since its kernel runs at {} once launched{}, and the CPU at {}. What limits it now: {}",
      formatRate(amount / kernel, unit.name), isOfResidentPath ? " on resident data" : "",
      formatRate(amount / explanation.cpuSeconds(), unit.name), inWordsOf(run, cause.asLimit()));
}

std::string adviceOf(const WorkloadInfo& workload, const Run& run, const Explanation& explanation) {
  const std::string advice = mainAdviceOf(workload, run, explanation);
  return inWordsOf(run, explanation.alsoResident ? advice + " Keep the data on the GPU, too." : advice);
}

}  // namespace breakeven
