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

// These throw InputError for what the analysis and the charts could not handle.
/// It also puts the points in order, and fills in missing settings.
void checkRun(Run& run, Catalogue catalogue);
void checkMachine(const Machine& machine);
void checkPoint(const WorkloadInfo& workload, const Run& run, const Point& point);

/// Larger files are refused, and so never written.
constexpr std::int64_t kLargestFile = 50'000'000;
std::string toSavedJson(const Run& run);
void saveRun(const Run& run, const std::filesystem::path& file);

}  // namespace breakeven
