#pragma once

#include <cstdint>

#include "core/base/ids.hpp"

namespace breakeven {

/// Why a GPU loses or, where it wins, what holds it back.
enum class Cause : std::uint8_t {
  TooSmall,
  Launches,
  Copies,
  Allocation,
  Spill,
  FewThreads,
  Memory,
  Arithmetic,
  F64,
  Uncoalesced,
  BankConflicts,
  Divergence,
  Atomics,
  Unsynced,
  Unknown,
};

constexpr auto idsOf(Cause /*unused*/) {
  return std::to_array<std::string_view>({"too-small", "launches", "copies", "allocation", "spill",
                                          "few-threads", "memory", "arithmetic", "f64", "uncoalesced",
                                          "bank-conflicts", "divergence", "atomics", "unsynced", "unknown"});
}

}  // namespace breakeven
