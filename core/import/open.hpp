#pragma once

// Opening whatever holds runs or timings, whatever its name. Each function throws import::Doubt for what the
// answers leave open, and InputError for anything else.

#include <filesystem>

#include "core/import/importers.hpp"

namespace breakeven {

/// A saved run, a table, a log or a benchmark tool's results, as UTF-8. `title` names imported timings.
Run parseAny(std::string_view text, const std::string& title, Catalogue catalogue,
             const import::Answers& answers = {});

/// A file's text as UTF-8; of a workbook, its sheets. Nothing for a picture.
std::optional<std::string> textOfFile(const std::filesystem::path& file);

struct NamedRun {
  /// Empty for a file's only run.
  std::string name;
  Run run;
};

/// An exported PNG may hold several.
std::vector<NamedRun> openRuns(const std::filesystem::path& file, Catalogue catalogue,
                               const import::Answers& answers = {});
/// The first of them.
Run openRun(const std::filesystem::path& file, Catalogue catalogue, const import::Answers& answers = {});

/// Joins several files of timings with one curve each into one run, and makes the comparison that was asked
/// for.
void settle(std::vector<NamedRun>& runs, const import::Answers& answers);

/// Makes the verdict compare two of the run's curves, given by name or id, if there are any. Throws
/// InputError.
void compareIn(Run& run, const std::vector<std::string>& sides);

}  // namespace breakeven
