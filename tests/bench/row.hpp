#pragma once

#include <fmt/format.h>

#include "core/base/units.hpp"

namespace breakeven::testing {

/// A row for bench.py's table.
inline void row(std::string_view what, double seconds, double target) {
  fmt::print("| {} | {} | {} | {} |\n", what, formatTime(seconds), formatTime(target),
             seconds <= target ? "yes" : "NO");
}

}  // namespace breakeven::testing
