#pragma once

#include <cstdint>
#include <vector>

#include "core/base/units.hpp"
#include "core/model/request.hpp"

namespace breakeven::ui {

struct Axis {
  double low = 1;
  double high = 10;
  bool logarithmic = true;

  /// The sizes, with a little air at both ends.
  static Axis around(const Sizes& sizes);
  /// From a round value below `least` to one above `most`.
  static Axis covering(double least, double most);

  /// From 0 at the low end to 1 at the high end.
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] double valueAt(double share) const;

  /// At most `most` round values; `binary` ones are powers of two.
  [[nodiscard]] std::vector<double> ticks(int most, bool binary = false) const;

  bool operator==(const Axis&) const = default;
};

/// Moves positions, given in order, as little as possible to lie `gap` apart within the limits.
std::vector<double> spread(std::vector<double> positions, double gap, double least, double most);

}  // namespace breakeven::ui
