#pragma once

#include "core/model/run.hpp"

namespace breakeven {

/// Moves modelled points so that none is faster than a recorded path that does less, or slower than one that
/// does more. The model's own error is larger than what a copy or an allocation adds to a long kernel.
void keepInOrder(const Run& recorded, std::span<Point> modelled);

}  // namespace breakeven
