#pragma once

#include "core/import/reading.hpp"

namespace breakeven::import {

/// Gathers the columns of parts into sets, each with one kernel, and finds each set's total. A kernel without
/// other parts becomes a curve. Copies without a kernel raise a doubt, unless they are all that was timed.
void joinParts(Reading& reading);

}  // namespace breakeven::import
