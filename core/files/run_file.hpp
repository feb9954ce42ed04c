#pragma once

#include <filesystem>

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// The `.breakeven` format, described in docs/files.md.
constexpr int kFormatVersion = 1;

std::string toJson(const Run& run);
/// Throws InputError, naming what is damaged.
Run parseRun(std::string_view text, Catalogue catalogue);

void saveRun(const Run& run, const std::filesystem::path& file);
Run openRun(const std::filesystem::path& file, Catalogue catalogue);

}  // namespace breakeven
