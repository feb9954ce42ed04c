#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace breakeven::import {

/// A labelled number in a program's output.
struct LogItem {
  enum class Kind : std::uint8_t { Size, Time, Setting };

  Kind kind = Kind::Time;
  std::string_view label;
  /// With its unit.
  std::string_view value;
  /// What stands before a size's own label, as "naive" does in "naive N=256".
  std::string_view lead;
};

std::vector<LogItem> itemsIn(std::string_view line);

/// Without the signs that decorate a title or a label.
std::string_view undecorated(std::string_view text);

}  // namespace breakeven::import
