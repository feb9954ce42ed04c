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
  /// It was made from a log, whose lines of words are its column "title".
  bool ofLog = false;
  Row header;
  /// Those below the header that are not empty.
  std::vector<Row> rows;
  /// What was assumed or left out on the way from the text.
  std::vector<std::string> notes;
  /// Cells that are not in the text as they stand.
  std::deque<std::string> unquoted;

  std::string_view keep(std::string cell) { return unquoted.emplace_back(std::move(cell)); }
};

/// Finds the separator and the header. The text must outlive the grid. Throws InputError, naming the line.
/// `firstLine` is the number of the text's first line in its file.
Grid readGrid(std::string_view text, int firstLine = 1);

std::string_view stripped(std::string_view text);
/// Takes the first line off the text, whatever ends it.
std::string_view takeLine(std::string_view& text);

/// Whether it is the line below a Markdown table's header.
bool isMarkdownRule(std::string_view line);
/// Whether it starts as a number does.
bool looksNumeric(std::string_view cell);

}  // namespace breakeven::import
