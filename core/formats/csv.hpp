#pragma once

#include "core/model/run.hpp"

namespace breakeven {

/// One row a point. Text that a spreadsheet would take for a formula stays text.
std::string toCsv(const Run& run);

/// Those of "noisy", "throttled" and "interpolated" that apply.
std::string marksOf(const Point& point);

/// A cell that a spreadsheet takes for text, and never for a formula.
std::string csvText(std::string_view text);

}  // namespace breakeven
