#include "kernels/devices/simulator/census.hpp"

#include "core/base/units.hpp"
#include "kernels/contract/random.hpp"

namespace breakeven::simulator {
namespace {

/// Some ten seconds.
constexpr double kLongestBlock = 5e8;
constexpr Index kFewestSampled = 2;
constexpr Index kMostSampled = 4096;

void add(Accesses& sum, const Accesses& part, double scale) {
  const bool isWorse = part.cost * sum.fewest > sum.cost * part.fewest;
  if (sum.requests == 0 || isWorse) sum.example = part.example;
  sum.requests += scale * part.requests;
  sum.cost += scale * part.cost;
  sum.fewest += scale * part.fewest;
  sum.updates += scale * part.updates;
  sum.elements = std::max(sum.elements, part.elements);
}

void add(LineCounts& line, const Instruction& instruction, const Tally& tally, double scale) {
  line.flops += scale * tally.lanes * instruction.flops;
  if (instruction.counted) {
    const bool isEmptier = line.instructions == 0 || tally.fewestLanes < std::popcount(line.emptiest.lanes);
    if (isEmptier) line.emptiest = tally.emptiest;
    line.instructions += scale * tally.runs;
    line.lanes += scale * tally.lanes;
  }
  for (const Accesses* part : {&tally.global.sums, &tally.shared.sums}) {
    if (part->requests == 0) continue;
    const auto isSame = [&](const Accesses& each) {
      return each.kind == part->kind && each.array == part->array;
    };
    if (std::ranges::none_of(line.accesses, isSame)) line.accesses.push_back({part->kind, part->array});
    add(*std::ranges::find_if(line.accesses, isSame), *part, scale);
  }
}

}  // namespace

void Census::runBlock(Execution& execution, Index block, double weight, const Context& context) {
  if (stopped_ || execution.runBlock(block, weight, std::min(effort_.inBlock, kLongestBlock))) return;
  stopped_ = true;
  if (effort_.inBlock > kLongestBlock || !watch_.findsFaults)
    throw Unavailable{"at this size, even one block takes too long to simulate"};
  const auto [thread, position] = execution.whereabouts();
  context.report(FaultKind::Endless, position, [&, name = context.threadName(thread)] {
    return fmt::format("{} of {} is still running long after the work should be done, so it was stopped",
                       name, context.blockName(block));
  });
}

/// The last block, which is often not full, stands for itself. Each of the others stands for its neighbours.
void Census::runSample(Execution& execution, Range blocks, double stepsOfBlock, const Context& context) {
  sampled_ = true;
  watch_.findsRaces = false;
  const Index before = blocks.count - 1;
  const auto affordable = static_cast<Index>((effort_.inAll - steps_) / 4 / stepsOfBlock);
  const Index samples = std::min(before, std::clamp(affordable, kFewestSampled, kMostSampled));
  const Index share = before / samples;
  for (Index i = 0; i < samples; ++i) {
    const Index first = (i * share) + std::min(i, before % samples);
    const Index count = share + (i < before % samples ? 1 : 0);
    runBlock(execution, blocks.first + first + (randomBits(1, i) % count), static_cast<double>(count),
             context);
  }
  runBlock(execution, blocks.end() - 1, 1, context);
}

void Census::run(Alike& alike, std::span<const std::uint64_t> arguments) {
  // What a sample has left in memory is not what this launch would find.
  watch_.findsFaults = !sampled_;
  const Context context{*alike.kernel, alike.shape, watch_, alike.tallies};
  Execution execution{context, heap_, arguments, steering_};
  const double setUp = execution.steps();
  const Index blocks = alike.shape.grid.count();
  for (Index done = 1; done <= blocks && !stopped_; ++done) {
    runBlock(execution, done - 1, 1, context);
    const double stepsOfBlock = (execution.steps() - setUp) / static_cast<double>(done);
    const bool affordable = steps_ + (stepsOfBlock * static_cast<double>(blocks)) <= effort_.inAll;
    if (affordable || blocks - done <= kFewestSampled + 1 || stopped_) continue;
    runSample(execution, {done, blocks - done}, stepsOfBlock, context);
    break;
  }
  steps_ += execution.steps();
}

void Census::launch(const std::shared_ptr<const Kernel>& kernel, const LaunchShape& shape,
                    std::span<const std::uint64_t> arguments) {
  if (stopped_) return;
  if (arguments.size() != kernel->parameters.size()) refuse("kernels with these parameters");
  const auto& [grid, block, sharedBytes] = shape;
  std::vector<Index> key{reinterpret_cast<std::intptr_t>(kernel.get()),
                         grid.x,
                         grid.y,
                         grid.z,
                         block.x,
                         block.y,
                         block.z,
                         sharedBytes};
  for (const std::uint64_t argument : arguments) key.push_back(argument == 0 ? 0 : 1);
  Alike& alike = launches_[key];
  if (!alike.kernel)
    alike = {.kernel = kernel, .shape = shape, .tallies = std::vector<Tally>(kernel->code.size())};
  ++alike.launches;
  const double foreseenSteps = steps_ * std::max(1.0, effort_.launches / std::max(1.0, launchesRun_));
  if (alike.simulated > 0 && (sampled_ || foreseenSteps > effort_.inAll)) {
    sampled_ = true;
    watch_.findsRaces = false;
    return;
  }
  ++alike.simulated;
  ++launchesRun_;
  run(alike, arguments);
}

void Census::report(Inspection& inspection) const {
  std::map<CodeLine, LineCounts> lines;
  std::multimap<double, KernelResources, std::greater<>> kernels;
  for (const auto& [key, alike] : launches_) {
    const Kernel& kernel = *alike.kernel;
    const double scale = alike.launches / alike.simulated;
    double runs = 0;
    for (std::size_t i = 0; i < kernel.code.size(); ++i) {
      const Tally& tally = alike.tallies[i];
      const Instruction& instruction = kernel.code[i];
      runs += scale * tally.runs;
      inspection.requestedBytes += scale * tally.sectors * kSectorBytes;
      if (tally.runs > 0) add(lines[kernel.lines[instruction.line]], instruction, tally, scale);
    }
    inspection.launches += alike.launches;
    kernels.emplace(
        runs, KernelResources{kernel.name, static_cast<int>(alike.shape.block.count()), kernel.registers,
                              kernel.staticSharedBytes() + alike.shape.sharedBytes});
  }
  for (auto& [line, counts] : lines) {
    counts.line = line;
    if (line.number > 0 && counts.instructions > 0) inspection.lines.push_back(std::move(counts));
  }
  for (const auto& [runs, kernel] : kernels) {
    if (std::ranges::count(inspection.kernels, kernel) == 0) inspection.kernels.push_back(kernel);
  }
  inspection.sampled = sampled_;
}

}  // namespace breakeven::simulator
