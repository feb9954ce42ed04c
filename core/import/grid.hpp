#pragma once

// A table as spreadsheets and programs save it, cut into cells.

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace breakeven::import {

struct Row {
  int line = 0;
  /// Without quotes or the spaces around them. They point into the text, or into the grid.
  std::vector<std::string_view> cells;

  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : "";
  }
};

struct Grid {
  char separator = ',';
  Row header;
  /// Those below the header that are not empty.
  std::vector<Row> rows;
  /// The first line that has the header again, as when runs are appended to one file; or 0.
  int repeatedHeader = 0;
  std::deque<std::string> unquoted;
};

/// Finds the separator and the header. The text must outlive the grid. Throws InputError, naming the line.
Grid readGrid(std::string_view text);

/// Whether it starts as a number does.
bool looksNumeric(std::string_view cell);

}  // namespace breakeven::import
