#pragma once

#include <string>
#include <vector>

namespace breakeven {

/// A square view of a workload's output, row by row.
struct Picture {
  std::string title;
  int edge = 0;
  /// Colours as 0xRRGGBB, or the counts of a heat map.
  std::vector<int> values;
  bool heatMap = false;

  bool operator==(const Picture&) const = default;
};

}  // namespace breakeven
