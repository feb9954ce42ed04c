#include "kernels/devices/simulator/execution.hpp"

#include <cfenv>

namespace breakeven::simulator {
namespace {

// The jumps that a warp takes in one turn. A kernel that polls would spend them waiting.
constexpr int kJumpsInTurn = 1000;
constexpr int kJumpsInPollingTurn = 16;
// The steps that other things than a sum count for. An access takes one more for each lane.
constexpr int kStepsOfAccess = 4;
constexpr int kStepsOfMeeting = 8;

void makeReady(Warp& warp, LaneGroup group) {
  if (group.lanes == 0) return;
  const auto place =
      std::ranges::lower_bound(warp.ready, group.position, std::greater{}, &LaneGroup::position);
  if (place != warp.ready.end() && place->position == group.position) {
    place->lanes |= group.lanes;
  } else {
    warp.ready.insert(place, group);
  }
}

LaneMask lanesWhere(const Row& predicate, bool value) {
  LaneMask lanes = 0;
  for (int lane = 0; lane < kWarpLanes; ++lane) lanes |= static_cast<LaneMask>(predicate[lane] & 1U) << lane;
  return value ? lanes : ~lanes;
}

void calculate(const Instruction& it, std::vector<Row>& registers, LaneMask lanes) {
  const auto& [a, b, c, d] = it.inputs;
  const Slot result = it.outputs[0];
  const bool overwritesAll = lanes == kAllLanes && result != a && result != b && result != c && result != d;
  Row spare;
  if (it.rounding) std::fesetround(*it.rounding);
  it.compute(overwritesAll ? registers[result] : spare,
             {&registers[a], &registers[b], &registers[c], &registers[d]});
  if (it.rounding) std::fesetround(FE_TONEAREST);
  if (!overwritesAll) forEachLane(lanes, [&](int lane) { registers[result][lane] = spare[lane]; });
}

bool diverts(Action action) { return action >= Action::Branch && action <= Action::Barrier; }

std::uint64_t valueOf(const SpecialRegister& special, const Context& context, int thread) {
  const auto along = [&](const Dimensions& size) {
    return std::array{size.x, size.y, size.z}.at(special.axis);
  };
  switch (special.kind) {
    case Special::Thread:
      return coordinatesOf(thread, context.shape.block).at(special.axis);
    case Special::BlockSize:
      return along(context.shape.block);
    case Special::Block:
      return coordinatesOf(context.block, context.shape.grid).at(special.axis);
    case Special::GridSize:
      return along(context.shape.grid);
    case Special::Lane:
      return thread % kWarpLanes;
    case Special::Warp:
      return thread / kWarpLanes;
    case Special::LowerLanes:
      break;
  }
  return (1U << (thread % kWarpLanes)) - 1;
}

}  // namespace

Execution::Execution(const Context& context, Heap& heap, std::span<const std::uint64_t> arguments,
                     const Steering& steering)
    : context_{context}, memory_{context_, heap, arguments}, steering_{steering} {
  const Kernel& kernel = context.kernel;
  std::vector<Row> registers(kernel.slots);
  for (const auto& [bits, slot] : kernel.constants) registers[slot].fill(bits);
  for (std::size_t i = 0; i < arguments.size(); ++i) registers[kernel.parameters[i].slot].fill(arguments[i]);
  const auto threads = static_cast<int>(context.shape.block.count());
  for (int first = 0; first < threads; first += kWarpLanes) {
    const LaneMask lanes = kAllLanes >> std::max(0, first + kWarpLanes - threads);
    Warp& warp = warps_.emplace_back(Warp{first / kWarpLanes, registers, lanes});
    for (const SpecialRegister& special : kernel.specials) {
      for (int lane = 0; lane < kWarpLanes; ++lane)
        warp.registers[special.slot][lane] = valueOf(special, context_, first + lane);
    }
    steps_ += kernel.slots;
  }
  context.watch.order.startLaunch(warps_.size());
}

void Execution::startWarp(Warp& warp) const {
  for (const SpecialRegister& special : context_.kernel.specials) {
    if (special.kind == Special::Block) warp.registers[special.slot].fill(valueOf(special, context_, 0));
  }
  warp.alive = warp.lanes;
  warp.wentAhead = 0;
  warp.ready.assign(1, {0, warp.lanes});
}

void Execution::tally(const Warp& warp, LaneGroup group, int lanes) const {
  Tally& tally = context_.tallies[group.position];
  tally.runs += context_.weight;
  tally.lanes += context_.weight * lanes;
  if (lanes >= tally.fewestLanes) return;
  tally.fewestLanes = lanes;
  tally.emptiest = {context_.block, warp.number, group.lanes};
}

void Execution::execute(Warp& warp, LaneGroup group) {
  const Instruction& it = context_.kernel.code[group.position];
  if (it.action == Action::Calculate) {
    calculate(it, warp.registers, group.lanes);
  } else if (it.action <= Action::Atomic) {
    steps_ += kStepsOfAccess + std::popcount(group.lanes);
    memory_.access(warp, group);
  } else if (it.action == Action::ActiveLanes) {
    forEachLane(group.lanes, [&](int lane) { warp.registers[it.outputs[0]][lane] = group.lanes; });
  } else {
    steps_ += kStepsOfMeeting;
    meetInWarp(context_, warp, group);
  }
}

void Execution::divert(Warp& warp, LaneGroup group, LaneMask taken) const {
  const Instruction& it = context_.kernel.code[group.position];
  makeReady(warp, {group.position + 1, group.lanes & ~taken});
  if (taken == 0) return;
  if (it.action == Action::Branch) return makeReady(warp, {it.target, taken});
  if (it.action == Action::Barrier) return warp.waiting.push_back({group.position, taken});
  warp.alive &= ~taken;
  if (it.action != Action::Fail) return;
  if (it.recursesTooDeep)
    throw Unavailable{fmt::format("the simulator does not know functions that call themselves over {} deep",
                                  kDeepestRecursion)};
  context_.report(FaultKind::Assertion, group.position, [&] {
    return context_.fullName(warp.threadOf(std::countr_zero(taken))) + " fails an assertion";
  });
}

void Execution::follow(Warp& warp, LaneGroup group) {
  const bool othersAhead = !warp.ready.empty() && warp.ready.back().position > group.position;
  const Position meeting = othersAhead ? warp.ready.back().position : std::numeric_limits<Position>::max();
  const int lanes = std::popcount(group.lanes);
  for (; group.position != meeting; ++group.position) {
    const Instruction& it = context_.kernel.code[group.position];
    ++steps_;
    tally(warp, group, lanes);
    const LaneMask active =
        it.guard == kZero ? group.lanes : group.lanes & lanesWhere(warp.registers[it.guard], it.guardValue);
    if (diverts(it.action)) return divert(warp, group, active);
    if (active != 0) execute(warp, {group.position, active});
  }
  makeReady(warp, group);
}

void Execution::takeTurn(Warp& warp) {
  const bool polls = context_.kernel.polls;
  for (int jumps = polls ? kJumpsInPollingTurn : kJumpsInTurn; jumps > 0 && !warp.ready.empty(); --jumps) {
    // The lanes that are behind may be waiting for those in front.
    const auto next = polls && jumps == 1 ? warp.ready.begin() : std::prev(warp.ready.end());
    const LaneGroup group = *next;
    warp.ready.erase(next);
    whereabouts_ = {warp.threadOf(std::countr_zero(group.lanes)), group.position};
    follow(warp, group);
  }
}

void Execution::checkBarrier(const Warp& first) const {
  const LaneGroup there = first.waiting.front();
  for (const Warp& warp : warps_) {
    LaneMask absent = warp.lanes;
    for (const LaneGroup& group : warp.waiting)
      absent &= group.position == there.position ? ~group.lanes : kAllLanes;
    if (absent == 0) continue;
    const int lane = std::countr_zero(absent);
    return context_.report(FaultKind::Barrier, there.position, [&] {
      const auto holdsLane = [&](const LaneGroup& group) { return hasLane(group.lanes, lane); };
      const auto other = std::ranges::find_if(warp.waiting, holdsLane);
      const std::string instead =
          other == warp.waiting.end()
              ? "ends without reaching it"
              : fmt::format("waits at another, on line {}", context_.lineAt(other->position).number);
      return fmt::format("{} waits at this barrier, but {} {}",
                         context_.fullName(first.threadOf(std::countr_zero(there.lanes))),
                         context_.threadName(warp.threadOf(lane)), instead);
    });
  }
}

bool Execution::passBarrier() {
  const auto first = std::ranges::find_if(warps_, [](const Warp& warp) { return !warp.waiting.empty(); });
  if (first == warps_.end()) return false;
  checkBarrier(*first);
  context_.watch.order.passBarrier();
  const std::vector<Instruction>& code = context_.kernel.code;
  std::uint64_t votes = 0;
  for (const Warp& warp : warps_) {
    for (const auto& [position, lanes] : warp.waiting)
      votes += std::popcount(lanes & lanesWhere(warp.registers[code[position].inputs[0]], true));
  }
  for (Warp& warp : warps_) {
    for (const auto& [position, lanes] : warp.waiting) {
      warp.registers[code[position].outputs[0]].fill(votes);
      makeReady(warp, {position + 1, lanes});
    }
    warp.waiting.clear();
    warp.wentAhead = 0;
  }
  return true;
}

bool Execution::runBlock(Index block, double weight, double mostSteps) {
  context_.block = block;
  context_.weight = weight;
  context_.watch.order.startBlock(block);
  for (Warp& warp : warps_) startWarp(warp);
  const double last = steps() + mostSteps;
  const auto canRun = [](const Warp& warp) { return !warp.ready.empty(); };
  while (std::ranges::any_of(warps_, canRun) || passBarrier()) {
    for (Warp& warp : warps_) {
      if (steps() > last) return false;
      takeTurn(warp);
    }
    steering_.checkpoint();
  }
  return true;
}

}  // namespace breakeven::simulator
