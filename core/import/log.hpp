#pragma once

#include "core/import/grid.hpp"

namespace breakeven::import {

/// How many sizes near the text's start are labelled, as in "N=256", and have labelled times with them.
std::size_t sizesInLog(std::string_view text);

/// A table with a column for each label. The text must outlive it. Throws InputError.
Grid readLog(std::string_view text);

}  // namespace breakeven::import
