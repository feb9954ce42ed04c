#pragma once

#include "core/import/grid.hpp"

namespace breakeven::import {

/// What the cells of a column are like. Empty ones and gaps do not count.
struct Census {
  int numbers = 0;
  int texts = 0;
  bool varies = false;
  /// Of all numbers: none has a fraction; each is 0 or 1.
  bool whole = true;
  bool binary = true;
  /// Some number is below 0, and no gap.
  bool negative = false;
  /// Some number is followed by a unit of time; by "x" or "%".
  bool timeUnits = false;
  bool factors = false;
  /// Each cell is a text with one number in it, as "mesh1000.txt" is.
  bool numbered = true;
  /// Each cell says whether a result was right.
  bool checks = true;
  /// Some text names a CPU or a GPU; a unit of time.
  bool namesProcessor = false;
  bool namesUnits = false;

  [[nodiscard]] bool numeric() const { return numbers > 0 && numbers >= texts; }
};

Census censusOf(const Grid& grid, std::size_t column);

/// A number without its spread or a remark in brackets, as in "0.2 ± 0.1" and "1024 (2^10)".
std::string_view withoutRemark(std::string_view cell);

/// The only run of digits in a text; empty if it has none or several.
std::string_view onlyNumberIn(std::string_view text);

}  // namespace breakeven::import
