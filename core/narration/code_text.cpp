#include "core/narration/code_text.hpp"

#include <bit>
#include <cmath>

#include "core/base/units.hpp"
#include "core/model/occupancy.hpp"
#include "core/narration/names.hpp"

namespace breakeven {
namespace {

/// An average, which is whole unless the warps differ much.
std::string averageOf(double value) {
  const bool nearlyWhole = std::abs(value - std::round(value)) < 0.05 || value >= 10;
  return nearlyWhole ? fmt::format("{:.0f}", value) : fmt::format("{:.1f}", value);
}

std::string amountOf(double value, std::string_view thing) {
  const std::string number = averageOf(value);
  return fmt::format("{} {}{}", number, thing, number == "1" ? "" : "s");
}

bool isAtomic(AccessKind kind) { return kind == AccessKind::Atomic || kind == AccessKind::SharedAtomic; }
bool isGlobal(AccessKind kind) { return kind == AccessKind::Load || kind == AccessKind::Store; }

std::string subjectOf(AccessKind kind, const std::string& array) {
  // Without the brackets, names such as "a" and "out" read as English.
  const bool isName = array.find(' ') == std::string::npos;
  const std::string target = isName ? array + "[]" : array;
  if (isAtomic(kind)) return "the atomic on " + target;
  const bool loads = kind == AccessKind::Load || kind == AccessKind::SharedLoad;
  return (loads ? "the load from " : "the store to ") + target;
}

std::string costClause(AccessKind kind, const std::string& array, double actual, double best) {
  const std::string subject = subjectOf(kind, array);
  const bool isLeast = averageOf(actual) == averageOf(best);
  if (isAtomic(kind) && isLeast) return subject + " has each lane at an address of its own";
  if (isAtomic(kind))
    return fmt::format("{} has {} at one address, and they take turns", subject, amountOf(actual, "lane"));
  const bool warpsDiffer = averageOf(actual).find('.') != std::string::npos;
  const std::string instead =
      fmt::format("{}where {} would do", warpsDiffer ? "on average, " : "", averageOf(best));
  if (isGlobal(kind))
    return fmt::format("{} touches {}{}", subject, amountOf(actual, "sector"),
                       isLeast ? ", the fewest possible" : " " + instead);
  if (isLeast) return subject + " has no bank conflict";
  return fmt::format("{} has bank conflicts: it takes {} {}", subject, amountOf(actual, "turn"), instead);
}

std::string warpOf(const WarpExample& example) {
  return fmt::format("At worst, in warp {} of block {}", example.warp, example.block);
}

std::string_view nameOf(Occupancy::Limit limit) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"its size of block", "the 32 blocks that a multiprocessor holds",
                                       "its registers", "its shared memory"});
  return kNames.at(static_cast<std::size_t>(limit));
}

std::string_view titleOf(FaultKind kind) {
  constexpr auto kTitles = std::to_array<std::string_view>(
      {"gives a wrong result", "reaches out of bounds", "makes a misaligned access",
       "reads shared memory that nobody wrote", "has a race", "has a barrier that only some threads reach",
       "does not end", "fails an assertion", "does not compile"});
  return kTitles.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::string clauseOf(const Waste& waste) {
  if (waste.queue > 0) {
    return fmt::format("{} makes {} updates for each of its elements, and those of one element take turns",
                       subjectOf(waste.access, waste.array), formatCount(std::round(waste.queue)));
  }
  if (waste.cause != Cause::Divergence)
    return costClause(waste.access, waste.array, waste.actual, waste.best);
  const std::string active = averageOf(waste.actual);
  return fmt::format("only {} of a warp's {} lanes {} active", active, kWarpLanes,
                     active == "1" ? "is" : "are");
}

std::string clauseOf(const Accesses& accesses) {
  return costClause(accesses.kind, accesses.array, accesses.cost / accesses.requests,
                    accesses.fewest / accesses.requests);
}

std::string cureFor(Cause cause) {
  switch (cause) {
    case Cause::Uncoalesced:
      return "Have neighbouring threads touch neighbouring elements.";
    case Cause::BankConflicts:
      return "Give a warp's lanes different banks: word w lies in bank w mod 32, so padding a tile's rows "
             "moves them apart.";
    case Cause::Atomics:
      return "Have each warp or block combine its values first, and make one atomic.";
    case Cause::Divergence:
      return "Give all threads of a warp work, and work that takes the same branches.";
    default:
      return "";
  }
}

std::string clauseOf(const Fault& fault) {
  const std::string line = fault.line.number > 0 ? fmt::format("on line {}, ", fault.line.number) : "";
  const std::string where = fault.where.empty() ? "" : fmt::format("at {}, ", fault.where);
  return where + line + fault.what;
}

std::string headlineOf(const Inspection& inspection) {
  if (const auto& fault = inspection.fault) {
    const std::string subject =
        fault->line.number > 0 ? fmt::format("Line {}: the kernel", fault->line.number) : "The kernel";
    return fmt::format("{} {}", subject, titleOf(fault->kind));
  }
  if (!inspection.library.empty())
    return inspection.library + " does this work, and it has no source to show or count";
  if (!inspection.obstacle.empty()) return "There are no counts: " + inspection.obstacle;
  const std::vector<Waste> wastes = wastesOf(inspection);
  const double occupancy = inspection.kernels.empty() ? 1 : occupancyOf(inspection.kernels.front()).share;
  if (wastes.empty() && occupancy < 1)
    return fmt::format("No line stands out; on an {}, the occupancy is {:.0f}%", kSimulatedCard,
                       100 * occupancy);
  if (wastes.empty())
    return "No line stands out for scattered accesses, bank conflicts, atomics or idle lanes";
  const CodeLine& line = wastes.front().line;
  const std::string file = inspection.files.size() > 1 ? " of " + line.file : "";
  return fmt::format("Line {}{}: {}", line.number, file, clauseOf(wastes.front()));
}

std::string originOf(const Inspection& inspection, std::string_view size) {
  if (inspection.lines.empty()) return "";
  const std::string launches =
      inspection.launches > 1 ? fmt::format(" over {} launches", formatCount(inspection.launches)) : "";
  const std::string counts =
      fmt::format("The counts are simulated from the kernel's PTX, at {}{}", size, launches);
  if (inspection.sampled)
    return counts + ". They are scaled up from a sample, which does not show whether the result is right.";
  return counts + (inspection.fault ? "." : ", where its result is right.");
}

std::string sentenceOf(const KernelResources& kernel) {
  const Occupancy occupancy = occupancyOf(kernel);
  const std::string shared =
      kernel.sharedBytes > 0 ? formatBytes(static_cast<double>(kernel.sharedBytes)) + " of" : "no";
  const std::string limit =
      occupancy.share < 1 ? fmt::format(", limited by {}", nameOf(occupancy.limit)) : "";
  return fmt::format(
      "On an {}, {} takes {} a thread, and {} shared memory for a block of {}. That allows {:.0f}% "
      "occupancy{}.",
      kSimulatedCard, kernel.name, amountOf(kernel.registers, "register"), shared,
      amountOf(kernel.threads, "thread"), 100 * occupancy.share, limit);
}

std::string captionOf(const Accesses& accesses) {
  const WarpAccess access = accesses.example.access();
  AccessCost cost = isGlobal(accesses.kind) ? sectorsOf(access) : wavefrontsOf(access);
  if (isAtomic(accesses.kind)) cost = turnsOf(access);
  const std::string clause = costClause(accesses.kind, accesses.array, cost.actual, cost.fewest);
  if (cost.actual > cost.fewest) return fmt::format("{}, {}.", warpOf(accesses.example), clause);
  return fmt::format("In warp {} of block {}, {}, and no warp does worse.", accesses.example.warp,
                     accesses.example.block, clause);
}

std::string captionOf(const WarpExample& idling) {
  const int idle = kWarpLanes - std::popcount(idling.lanes);
  if (idle == 0) return "All 32 lanes of every warp that comes here are active.";
  return fmt::format("{}, {} of the 32 lanes {} out.", warpOf(idling), idle, idle == 1 ? "sits" : "sit");
}

std::string placementOf(const WorkloadInfo& workload, const Run& run) {
  const auto counted =
      std::ranges::find_if(run.counts, [](const KernelCounts& counts) { return counts.intensity > 0; });
  const auto closed =
      std::ranges::find_if(run.counts, [](const KernelCounts& counts) { return !counts.library.empty(); });
  std::vector<std::string> sentences;
  if (counted != run.counts.end()) {
    sentences.push_back(
        fmt::format("A kernel with a source is placed by the sectors that it requests, simulated at {}.",
                    Names{workload, run}.size(static_cast<double>(counted->size))));
  }
  if (closed != run.counts.end())
    sentences.push_back(
        closed->library +
        " has no source to count, so it is placed by the fewest bytes that must move, as a CPU is.");
  return paragraphOf(sentences);
}

std::vector<ComparedCount> comparedCountsOf(const Inspection& before, const Inspection& after) {
  const CountTotals a = totalsOf(before.lines);
  const CountTotals b = totalsOf(after.lines);
  std::vector<ComparedCount> rows;
  const auto add = [&](const char* what, double first, double second) {
    if (first > 0 || second > 0)
      rows.push_back({what, formatCount(std::round(first)), formatCount(std::round(second))});
  };
  add("Sectors loaded", a.loads.cost, b.loads.cost);
  add("Sectors stored", a.stores.cost, b.stores.cost);
  add("Shared memory turns", a.shared.cost, b.shared.cost);
  add("Atomic turns", a.atomics.cost, b.atomics.cost);
  add("Instructions", a.instructions, b.instructions);
  rows.push_back({"Active lanes", averageOf(a.activeLanes()), averageOf(b.activeLanes())});
  return rows;
}

}  // namespace breakeven
