#pragma once

// A kernel as the simulator runs it: with its calls inlined, and each operand a row of 32 registers.

#include <array>
#include <bit>

#include "core/model/inspection.hpp"
#include "kernels/devices/simulator/syntax.hpp"

namespace breakeven::simulator {

/// One register of each lane. A value is in the low bits, and whoever reads it ignores the others.
using Row = std::array<std::uint64_t, kWarpLanes>;
/// The number of a row.
using Slot = std::uint32_t;
/// The number of an instruction.
using Position = std::uint32_t;

/// Its row is all zeros.
constexpr Slot kZero = 0;

using Inputs = std::array<const Row*, 4>;
/// Sets all lanes of a row that is none of the inputs.
using Compute = void (*)(Row&, const Inputs&);
/// What an atomic makes of the old value and its operands.
using Combine = std::uint64_t (*)(std::uint64_t, std::uint64_t, std::uint64_t);

enum class Action : std::uint8_t {
  Calculate,
  Load,
  Store,
  Atomic,
  Branch,
  Exit,
  Fail,
  Barrier,
  ActiveLanes,
  // The lanes that are named in `members` meet at these.
  WarpBarrier,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  ShuffleIndex,
  Ballot,
  Match,
  Reduce,
};

struct Instruction {
  Action action = Action::Calculate;
  Compute compute = nullptr;
  Combine combine = nullptr;
  std::array<Slot, 4> outputs{};
  std::array<Slot, 4> inputs{};
  Slot members = kZero;
  /// It runs in the lanes where this predicate is `guardValue`.
  Slot guard = kZero;
  bool guardValue = false;
  /// As fesetround takes it, where that is not to the nearest.
  std::optional<int> rounding;

  // An access.
  Space space = Space::Generic;
  Slot address = kZero;
  std::uint64_t offset = 0;
  int elementBytes = 0;
  int elements = 1;
  bool isSigned = false;
  bool isVolatile = false;
  /// Of an atomic.
  bool sums = false;

  Position target = 0;
  /// Into the kernel's lines.
  std::uint32_t line = 0;
  /// False for the further steps of one PTX instruction, and for jumps that PTX did not have.
  bool counted = false;
  int flops = 0;
  /// For a failure: it stands for a call that was not inlined.
  bool recursesTooDeep = false;
};

/// A function is inlined into itself this often, which is enough for the levels of any scan or sum.
constexpr int kDeepestRecursion = 8;

/// Where PTX's special registers get their values. The first four have three axes.
enum class Special : std::uint8_t { Thread, BlockSize, Block, GridSize, Lane, Warp, LowerLanes };

struct SpecialRegister {
  Slot slot = kZero;
  Special kind = Special::Thread;
  int axis = 0;
};

/// In shared or local memory.
struct Variable {
  std::string name;
  Space space = Space::Shared;
  /// 0 if the launch sets it.
  std::int64_t bytes = 0;
  int alignment = 0;
};

struct KernelParameter {
  Slot slot = kZero;
  std::string name;
};

struct Kernel {
  std::string name;
  std::vector<Instruction> code;
  std::vector<CodeLine> lines;
  Slot slots = 1;
  std::map<std::uint64_t, Slot> constants{{0, kZero}};
  std::vector<SpecialRegister> specials;
  std::vector<KernelParameter> parameters;
  std::vector<Variable> variables;
  int registers = 0;
  /// It orders its accesses by fences, which the search for races does not follow.
  bool fences = false;
  /// A thread of it may wait in a loop for another's write.
  bool polls = false;

  [[nodiscard]] std::int64_t staticSharedBytes() const {
    std::int64_t bytes = 0;
    for (const Variable& variable : variables) bytes += variable.space == Space::Shared ? variable.bytes : 0;
    return bytes;
  }
};

/// Calls `action` with each lane of the mask, the lowest first.
inline void forEachLane(LaneMask mask, const auto& action) {
  for (; mask != 0; mask &= mask - 1) action(std::countr_zero(mask));
}

}  // namespace breakeven::simulator
