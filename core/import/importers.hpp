#pragma once

// Each throws Doubt for what the file leaves open, and InputError, naming the line or the entry.

#include "core/import/reading.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::import {

/// Every point is a gap, such as this one.
struct NoTimes : InputError {
  explicit NoTimes(const Point& gap)
      : InputError{"it has no times"}, status{gap.status}, reason{gap.reason} {}

  Status status;
  std::string reason;
};

/// A table of sizes and times, wide or long.
Run fromTable(const Grid& grid, const Answers& answers);

/// Whether the table is one that `toCsv` wrote.
bool isOwnCsv(const Grid& grid);
Run fromOwnCsv(const Grid& grid, Catalogue catalogue);

/// The JSON of Google Benchmark, nvbench or hyperfine.
Run fromBenchmarks(std::string_view text, const Answers& answers);

/// Whether the table is the CSV of hyperfine or nvbench.
bool isBenchmarkCsv(const Grid& grid);
Run fromBenchmarkCsv(const Grid& grid, const Answers& answers);

}  // namespace breakeven::import
