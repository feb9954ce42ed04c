#pragma once

#include <filesystem>

#include "core/import/importers.hpp"

namespace breakeven {

/// Reads a saved run, a table, or a benchmark tool's JSON, whatever its name. `title` names imported timings,
/// and `unit` is the seconds that a time without a unit counts. Throws import::MissingUnit if that is needed
/// and 0, and InputError for anything else.
Run parseAny(std::string_view text, const std::string& title, Catalogue catalogue, double unit = 0);
Run openRun(const std::filesystem::path& file, Catalogue catalogue, double unit = 0);

}  // namespace breakeven
