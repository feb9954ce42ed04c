#include "core/import/cases.hpp"
#include "core/import/importers.hpp"

namespace breakeven::import {
namespace {

std::size_t columnNamed(const Grid& grid, std::string_view heading) {
  const auto& cells = grid.header.cells;
  return static_cast<std::size_t>(std::ranges::find(cells, lowerCase(heading), lowerCase) - cells.begin());
}

bool hasColumns(const Grid& grid, std::initializer_list<std::string_view> headings) {
  return std::ranges::all_of(headings, [&](std::string_view heading) {
    return columnNamed(grid, heading) < grid.header.cells.size();
  });
}

bool isHyperfine(const Grid& grid) {
  return hasColumns(grid, {"command", "mean", "median", "user", "system"});
}

bool isNvbench(const Grid& grid) { return hasColumns(grid, {"Benchmark", "Device Name", "Skipped"}); }

double secondsIn(const Row& row, std::size_t column) {
  const auto seconds = row[column].empty() ? 0 : numberIn<double>(row[column]);
  if (!seconds) throw InputError{fmt::format("line {}: “{:.40}” is not a time", row.line, row[column])};
  return *seconds;
}

Case hyperfineCase(const Grid& grid, const Row& row) {
  constexpr std::string_view kPrefix = "parameter_";
  std::vector<Argument> parameters;
  for (std::size_t i = 0; i < grid.header.cells.size(); ++i) {
    if (lowerCase(grid.header[i]).starts_with(kPrefix))
      parameters.push_back({std::string{grid.header[i].substr(kPrefix.size())}, std::string{row[i]}});
  }
  Case timed = commandCase(std::string{row[columnNamed(grid, "command")]}, std::move(parameters));
  timed.seconds = secondsIn(row, columnNamed(grid, "median"));
  return timed;
}

/// The axes stand between the device and "Skipped". "CPU Time" is the host's clock on the same kernel.
Case nvbenchCase(const Grid& grid, const Row& row) {
  Case timed{.family = std::string{row[0]}, .reason = "it was skipped", .route = Route::GpuResident};
  const std::size_t axesEnd = columnNamed(grid, "Skipped");
  for (std::size_t i = 3; i < axesEnd; ++i) {
    if (!row[i].empty() && !grid.header[i].ends_with("(pow2)"))
      timed.arguments.push_back({std::string{grid.header[i]}, std::string{row[i]}});
  }
  timed.arguments.push_back({"device", fmt::format("GPU {}", row[1])});
  timed.seconds = secondsIn(row, columnNamed(grid, "GPU Time (sec)"));
  return timed;
}

}  // namespace

bool isBenchmarkCsv(const Grid& grid) { return isHyperfine(grid) || isNvbench(grid); }

Run fromBenchmarkCsv(const Grid& grid, const Answers& answers) {
  const bool hyperfine = isHyperfine(grid);
  if (!hyperfine && columnNamed(grid, "Device Name") != 2)
    throw InputError{"its columns are nvbench's, but not in nvbench's order"};
  std::vector<Case> cases;
  cases.reserve(grid.rows.size());
  for (const Row& row : grid.rows)
    cases.push_back(hyperfine ? hyperfineCase(grid, row) : nvbenchCase(grid, row));
  return runOf(cases, hyperfine ? kHyperfineNote : kNvbenchNote, answers);
}

}  // namespace breakeven::import
