#pragma once

#include "core/model/point.hpp"

namespace breakeven {

struct Explanation {
  std::string why;
  /// Empty when nothing obvious would help.
  std::string advice;
};

/// Says what takes most of an `ok` point's time, from its measured phases alone.
Explanation explain(const Point& point);

}  // namespace breakeven
