#include "core/import/open.hpp"

#include "core/analysis/duel.hpp"
#include "core/base/plain_text.hpp"
#include "core/formats/decoding.hpp"
#include "core/formats/png_runs.hpp"
#include "core/formats/run_file.hpp"
#include "core/import/document.hpp"
#include "core/import/timings.hpp"
#include "core/system/file_io.hpp"

namespace breakeven {
namespace {

/// Spares a large file being parsed twice. Only a key has a colon after its closing quote.
bool hasKey(std::string_view json, std::string_view key) {
  const std::string quoted = fmt::format("\"{}\"", key);
  for (auto at = json.find(quoted); at != std::string_view::npos; at = json.find(quoted, at + 1)) {
    const auto next = json.find_first_not_of(" \t\r\n", at + quoted.size());
    if (next != std::string_view::npos && json[next] == ':') return true;
  }
  return false;
}

Run importText(std::string_view text, bool json, Catalogue catalogue, const import::Answers& answers) {
  if (json) return import::fromBenchmarks(text, answers);
  const import::Grid grid = import::tableIn(text);
  if (import::isBenchmarkCsv(grid)) return import::fromBenchmarkCsv(grid, answers);
  if (!import::isOwnCsv(grid)) return import::fromTable(grid, answers);
  Run run = import::fromOwnCsv(grid, catalogue);
  checkRun(run, catalogue);
  return run;
}

std::string textOf(std::string_view bytes) {
  if (bytes.size() < 2) throw InputError{"it is empty"};
  return bytes.starts_with("PK\x03\x04") ? import::textOfWorkbook(bytes) : withoutColours(decoded(bytes));
}

std::vector<NamedRun> runsIn(std::string_view bytes, const std::filesystem::path& file, Catalogue catalogue,
                             const import::Answers& answers) {
  if (!isPng(bytes)) return {{"", parseAny(textOf(bytes), file.filename().string(), catalogue, answers)}};
  std::vector<NamedRun> runs;
  for (const auto& [name, text] : runsInPng(bytes)) runs.push_back({name, parseRun(text, catalogue)});
  return runs;
}

Path curveNamed(const Run& run, const std::string& name) {
  std::vector<std::string> choices;
  for (const Path& path : run.request.paths) {
    choices.push_back(run.request.abilities().knowsWork ? id(path) : path.variant);
    if (lowerCase(choices.back()) == lowerCase(name)) return path;
  }
  throw unknown("curve", name, choices);
}

}  // namespace

Run parseAny(std::string_view text, const std::string& title, Catalogue catalogue,
             const import::Answers& answers) {
  if (std::ssize(text) > kLargestFile) throw InputError{tooLarge(kLargestFile)};
  const auto start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) throw InputError{"it is empty"};
  const bool json = text[start] == '{';

  if (json && !hasKey(text, "benchmarks") && !hasKey(text, "results")) return parseRun(text, catalogue);
  Run run = importText(text, json, catalogue, answers);
  run.title = title;
  return run;
}

std::optional<std::string> textOfFile(const std::filesystem::path& file) {
  const std::string bytes = readFile(file, kLargestFile);
  return isPng(bytes) ? std::nullopt : std::optional{textOf(bytes)};
}

std::vector<NamedRun> openRuns(const std::filesystem::path& file, Catalogue catalogue,
                               const import::Answers& answers) {
  const std::string bytes = readFile(file, kLargestFile);
  try {
    return runsIn(bytes, file, catalogue, answers);
  } catch (const import::Doubt& doubt) {
    throw import::Doubt{doubt, file};
  } catch (const InputError& error) {
    throw InputError{fmt::format("cannot open {}: {}", file.string(), error.what())};
  }
}

Run openRun(const std::filesystem::path& file, Catalogue catalogue, const import::Answers& answers) {
  return std::move(openRuns(file, catalogue, answers).front().run);
}

void settle(std::vector<NamedRun>& runs, const import::Answers& answers) {
  const auto isOneCurve = [](const NamedRun& each) {
    return each.run.request.paths.size() == 1 &&
           std::ranges::count(each.run.points, Origin::Imported, &Point::origin) > 0;
  };
  if (runs.size() > 1 && std::ranges::all_of(runs, isOneCurve)) {
    std::vector<Run> curves;
    curves.reserve(runs.size());
    for (NamedRun& each : runs) curves.push_back(std::move(each.run));
    Run whole = import::joined(curves, answers);
    runs = {{whole.title, whole}};
  }
  for (NamedRun& each : runs) compareIn(each.run, answers.compare);
}

void compareIn(Run& run, const std::vector<std::string>& sides) {
  if (sides.empty()) return;
  const auto isCalledCpu = [](const Path& path) { return lowerCase(path.variant) == "cpu"; };
  const bool fasterCpu = sides[0] == "cpu" && std::ranges::none_of(run.request.paths, isCalledCpu) &&
                         !std::ranges::all_of(run.request.paths, onGpu, &Path::route);
  Comparison comparison{.challenger = curveNamed(run, sides[1])};
  if (!fasterCpu) comparison.baseline = curveNamed(run, sides[0]);
  if (isBaseline(comparison, comparison.challenger))
    throw InputError{"a comparison takes two different curves"};
  if (comparison.challenger.route == Route::GpuUnsynced ||
      comparison.baseline.value_or(Path{}).route == Route::GpuUnsynced)
    throw InputError{"gpu-unsynced is never part of a verdict"};
  run.request.compare = comparison;
}

}  // namespace breakeven
