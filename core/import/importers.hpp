#pragma once

// Each throws InputError, naming the line or the entry.

#include "core/import/grid.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::import {

/// Times that name no unit cannot be read until the user gives one.
struct MissingUnit : InputError {
  using InputError::InputError;

  [[nodiscard]] InputError forCommandLine() const {
    return InputError{std::string{what()} + "; add --unit s, ms, us or ns"};
  }
};

/// A table of sizes and times, wide or long. `unit` is the seconds that a time without one counts, or 0.
Run fromTable(const Grid& grid, double unit);

/// Whether the table is one that `toCsv` wrote.
bool isOwnCsv(const Grid& grid);
Run fromOwnCsv(const Grid& grid, Catalogue catalogue);

/// The JSON of Google Benchmark or of nvbench.
Run fromBenchmarks(std::string_view text);

}  // namespace breakeven::import
