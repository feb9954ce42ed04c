#include "kernels/devices/simulator/memory_unit.hpp"

#include <cstring>

namespace breakeven::simulator {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::int64_t kWidestAccess = 16;

template <class Unsigned>
std::uint64_t loadAs(const std::byte* place, bool isSigned) {
  Unsigned value = 0;
  std::memcpy(&value, place, sizeof value);
  return isSigned ? static_cast<std::uint64_t>(static_cast<std::make_signed_t<Unsigned>>(value)) : value;
}

std::uint64_t load(const std::byte* place, int bytes, bool isSigned) {
  if (bytes == 4) return loadAs<std::uint32_t>(place, isSigned);
  if (bytes == 8) return loadAs<std::uint64_t>(place, isSigned);
  return bytes == 2 ? loadAs<std::uint16_t>(place, isSigned) : loadAs<std::uint8_t>(place, isSigned);
}

/// Returns whether that changed anything.
bool store(std::byte* place, int bytes, std::uint64_t value) {
  const std::uint64_t before = load(place, bytes, false);
  std::memcpy(place, &value, static_cast<std::size_t>(bytes));
  return load(place, bytes, false) != before;
}

std::uint64_t addressOf(const Instruction& it, const Warp& warp, int lane) {
  // An address in shared memory may be kept in 32 bits.
  const std::uint64_t bits = it.space == Space::Shared ? 0xFFFFFFFF : ~std::uint64_t{0};
  return (warp.registers[it.address][lane] + it.offset) & bits;
}

AccessKind kindOf(Action action, bool shared) {
  if (action == Action::Load) return shared ? AccessKind::SharedLoad : AccessKind::Load;
  if (action == Action::Store) return shared ? AccessKind::SharedStore : AccessKind::Store;
  return shared ? AccessKind::SharedAtomic : AccessKind::Atomic;
}

Touch::Kind touchKindOf(const Instruction& it) {
  if (it.action != Action::Atomic) return Touch::Kind::Plain;
  return it.sums ? Touch::Kind::Sum : Touch::Kind::Peekable;
}

}  // namespace

MemoryUnit::MemoryUnit(const Context& context, Heap& heap, std::span<const std::uint64_t> arguments)
    : context_{context}, heap_{heap} {
  for (const Variable& variable : context.kernel.variables) {
    const ArrayFacts facts{.name = variable.name,
                           .space = variable.space,
                           .address = addressOfVariable(variables_.size()),
                           .bytes = variable.bytes > 0 ? variable.bytes : context.shape.sharedBytes};
    variables_.push_back(std::make_unique<Array>(facts, heap.used()));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& name = context.kernel.parameters[i].name;
    if (!name.empty()) parameterNames_.emplace(heap.arrayNear(arguments[i]), name);
  }
}

Array* MemoryUnit::arrayNear(std::uint64_t address, Space space) const {
  const std::uint64_t variable = (address >> kVariableBits) - 1;
  Array* array = variable < variables_.size() ? variables_[variable].get() : heap_.arrayNear(address);
  const bool inItsSpace = array != nullptr && (space == Space::Generic || space == array->space);
  return inItsSpace ? array : nullptr;
}

bool MemoryUnit::transfer(const Instruction& it, Warp& warp, int lane, std::byte* place) {
  std::vector<Row>& registers = warp.registers;
  if (it.action == Action::Atomic) {
    const std::uint64_t old = load(place, it.elementBytes, false);
    store(place, it.elementBytes,
          it.combine(old, registers[it.inputs[0]][lane], registers[it.inputs[1]][lane]));
    registers[it.outputs[0]][lane] = old;
    return true;
  }
  bool changes = false;
  for (int element = 0; element < it.elements; ++element, place += it.elementBytes) {
    if (it.action == Action::Load) {
      registers[it.outputs[element]][lane] = load(place, it.elementBytes, it.isSigned);
    } else if (store(place, it.elementBytes, registers[it.inputs[element]][lane])) {
      changes = true;
    }
  }
  return changes;
}

void MemoryUnit::findRaces(const Instruction& it, const Visit& visit, bool changes) const {
  Array& array = *visit.array;
  const Kernel& kernel = context_.kernel;
  const bool shared = array.space == Space::Shared;
  if (it.action != Action::Load) array.onlyRead = false;
  const bool followsOrder = shared ? !(kernel.fences && kernel.polls) : !kernel.fences && !it.isVolatile;
  if (array.onlyRead || (!shared && (array.space != Space::Global || !followsOrder))) return;

  const Order& order = context_.watch.order;
  const unsigned bytes = (1U << std::min(visit.width, kWordBytes)) - 1;
  const Touch touch{.time = order.now(),
                    .position = visit.position,
                    .thread = static_cast<std::uint16_t>(visit.thread),
                    .bytes = static_cast<std::uint8_t>(bytes << (visit.offset % kWordBytes)),
                    .kind = touchKindOf(it)};
  for (int done = 0; done < visit.width; done += kWordBytes) {
    History& history = array.historyAt(visit.offset + done);
    const bool isWritten =
        order.isOfThisBlock(history.write) && (history.written & touch.bytes) == touch.bytes;
    if (shared && it.action != Action::Store && !isWritten) {
      context_.report(FaultKind::Unwritten, visit.position, [&] {
        return fmt::format("{} {}, which no thread of its block has written", context_.fullName(visit.thread),
                           deedOf(visit));
      });
    }
    const auto other = it.action == Action::Store
                           ? order.write(history, touch, array.space, changes || (shared && !isWritten))
                           : order.use(history, touch, array.space);
    if (other && followsOrder) reportRace(visit, *other);
  }
}

void MemoryUnit::count(const Warp& warp, Position position, const Request& request,
                       const WarpAccess& access) const {
  const Action action = context_.kernel.code[position].action;
  const bool shared = request.array->space == Space::Shared;
  Tally& tally = context_.tallies[position];
  AccessCost cost = shared ? wavefrontsOf(access) : sectorsOf(access);
  if (!shared) tally.sectors += context_.weight * cost.actual;
  if (action == Action::Atomic) cost = turnsOf(access);

  auto& [sums, excess] = shared ? tally.shared : tally.global;
  sums.requests += context_.weight;
  sums.cost += context_.weight * cost.actual;
  sums.fewest += context_.weight * cost.fewest;
  if (action == Action::Atomic && !shared) {
    sums.updates += context_.weight * std::popcount(access.lanes);
    sums.elements = static_cast<double>(request.array->bytes) / access.width;
  }
  const double ratio = static_cast<double>(cost.actual) / cost.fewest;
  const bool isFuller = std::popcount(access.lanes) > std::popcount(sums.example.lanes);
  if (ratio < excess || (ratio == excess && !isFuller)) return;
  excess = ratio;
  sums.kind = kindOf(action, shared);
  sums.array = nameOf(*request.array);
  sums.example = {context_.block, warp.number, access.lanes, access.width,
                  std::vector<std::int64_t>(kWarpLanes)};
  const auto start = static_cast<std::int64_t>(request.array->address);
  forEachLane(access.lanes, [&](int lane) { sums.example.offsets[lane] = access.addresses[lane] - start; });
}

bool MemoryUnit::loadWords(Warp& warp, LaneGroup group) const {
  const Instruction& it = context_.kernel.code[group.position];
  if (it.action != Action::Load || it.elements != 1 || it.elementBytes != kWordBytes) return false;
  std::array<std::int64_t, kWarpLanes> addresses{};
  for (int lane = 0; lane < kWarpLanes; ++lane)
    addresses[lane] = static_cast<std::int64_t>(addressOf(it, warp, lane));
  Array* array = arrayNear(addresses[std::countr_zero(group.lanes)], it.space);
  if (array == nullptr || (array->space != Space::Global && array->space != Space::Shared)) return false;
  if (context_.watch.findsRaces && !array->onlyRead) return false;

  const auto bytes = static_cast<std::uint64_t>(array->bytes / kWordBytes * kWordBytes);
  bool strays = false;
  forEachLane(group.lanes, [&](int lane) {
    const std::uint64_t offset = addresses[lane] - array->address;
    strays |= offset >= bytes || offset % kWordBytes != 0;
  });
  if (strays) return false;

  Row& loaded = warp.registers[it.outputs[0]];
  const auto start = static_cast<std::int64_t>(array->address);
  const bool isSigned = it.isSigned;
  forEachLane(group.lanes, [&](int lane) {
    loaded[lane] = loadAs<std::uint32_t>(array->at(addresses[lane] - start), isSigned);
  });
  count(warp, group.position, {group.lanes, array}, {addresses, group.lanes, kWordBytes});
  return true;
}

void MemoryUnit::access(Warp& warp, LaneGroup group) {
  if (loadWords(warp, group)) return;
  const Instruction& it = context_.kernel.code[group.position];
  const int width = it.elementBytes * it.elements;
  std::array<std::int64_t, kWarpLanes> addresses{};
  Request global;
  Request shared;
  forEachLane(group.lanes, [&](int lane) {
    const std::uint64_t address = addressOf(it, warp, lane);
    Array* array = arrayNear(address, it.space);
    const auto offset = static_cast<std::int64_t>(array == nullptr ? address : address - array->address);
    const Visit visit{group.position, warp.threadOf(lane), array, offset, width};
    const bool isAligned = (offset & (width - 1)) == 0;
    if (array == nullptr || offset < 0 || offset + width > array->bytes || !isAligned)
      return reportStray(visit);

    const bool isLocal = array->space == Space::Local;
    const std::int64_t ofEarlierThreads = isLocal ? visit.thread * roundUp(array->bytes, kWidestAccess) : 0;
    const bool changes = transfer(it, warp, lane, array->at(ofEarlierThreads + offset));
    if (isLocal || array->space == Space::Constant) return;
    if (context_.watch.findsRaces) findRaces(it, visit, changes);
    addresses[lane] = static_cast<std::int64_t>(address);
    Request& request = array->space == Space::Shared ? shared : global;
    request.lanes |= 1U << lane;
    request.array = array;
  });
  for (const Request& request : {global, shared}) {
    if (request.lanes != 0) count(warp, group.position, request, {addresses, request.lanes, width});
  }
}

}  // namespace breakeven::simulator
