#pragma once

// What each column of a table holds, judged by its heading and its cells.

#include "core/import/grid.hpp"
#include "core/model/point.hpp"

namespace breakeven::import {

enum class Role : std::uint8_t {
  Size,
  /// A curve's times.
  Time,
  /// A part of the GPU's time.
  Part,
  /// It tells the curves of a long table apart.
  Name,
  /// It gives each row's unit.
  Unit,
  Other,
};

struct Column {
  std::size_t index = 0;
  /// The heading without its unit.
  std::string name;
  std::vector<std::string> words;
  /// In seconds, or 0 if the heading names none.
  double unit = 0;
  Role role = Role::Other;
  /// For a part, unless it is copies in both directions.
  std::optional<Phase> phase;
  /// It holds only 0 and 1.
  bool flag = false;

  [[nodiscard]] bool timed() const { return role == Role::Time || role == Role::Part; }
};

struct Columns {
  std::vector<Column> all;
  std::size_t size = 0;
  /// The time that the parts belong to. Without it, they add up to one.
  std::optional<std::size_t> total;
  /// The names of those with numbers or text that nothing uses.
  std::vector<std::string> leftOut;
};

/// Throws InputError if the table has no sizes or no times, or cannot be read in one way only.
Columns columnsOf(const Grid& grid);
/// A heading's name and unit.
Column columnOf(std::string_view heading, std::size_t index = 0);
/// Whether the cell says that there is no time, as "n/a" does.
bool isGap(std::string_view cell);

}  // namespace breakeven::import
