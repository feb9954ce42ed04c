#pragma once

// Numbers as any locale writes them.

#include <cstdint>
#include <span>

#include "core/import/grid.hpp"

namespace breakeven::import {

/// Reads the numbers of one table, which all have the same decimal mark.
class Numbers {
 public:
  /// Works out the mark from the columns of times and of sizes. Throws InputError if they leave it open or
  /// disagree.
  Numbers(const Grid& grid, std::span<const std::size_t> timeColumns, std::size_t sizeColumn);

  /// The number that starts the cell, and what follows it; nothing if it is no number.
  [[nodiscard]] std::optional<std::pair<double, std::string_view>> read(std::string_view cell) const;
  /// A whole number from 1 up, also as 2^20 or 64k. Throws InputError.
  [[nodiscard]] std::int64_t size(std::string_view cell) const;

  /// Shapes such as 640 x 480 count by their elements. Where all are square, they count by their edge.
  [[nodiscard]] bool countsElements() const { return oblong_; }

 private:
  [[nodiscard]] std::optional<std::pair<double, std::string_view>> nextSide(std::string_view rest) const;
  [[nodiscard]] bool isOblong(std::string_view cell) const;

  bool oblong_ = false;
  char mark_ = '.';
  /// Some size is written as "5M", so "1B" is more likely a billion than a byte.
  bool counted_ = false;
};

}  // namespace breakeven::import
