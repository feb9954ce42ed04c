#pragma once

#include "core/import/open.hpp"

namespace breakeven {

/// A row for each run: its name, its machine, its crossover, and the speed-up at a size or else at its
/// largest.
std::string toClassTable(std::span<const NamedRun> runs, Catalogue catalogue,
                         std::optional<std::int64_t> size, bool csv);

}  // namespace breakeven
