#pragma once

// What each column of a table holds: the user's answer, or else what the table itself says.

#include "core/import/grid.hpp"
#include "core/import/words.hpp"

namespace breakeven::import {

struct Column : Heading {
  std::size_t index = 0;
  /// As the file has it.
  std::string heading;
  Role role = Role::Ignore;
  /// The user gave the role.
  bool answered = false;
  /// It holds only 0 and 1.
  bool flag = false;
};

/// Parts that make up one GPU's time.
struct PartSet {
  std::vector<std::size_t> parts;
  /// The column of the whole. Without one, the parts add up to it.
  std::optional<std::size_t> total;
  std::string distinction;
};

struct Reading {
  std::vector<Column> columns;
  std::size_t size = 0;
  std::vector<PartSet> sets;
  /// What was assumed or left out, for the caption.
  std::vector<std::string> notes;
  /// The first thing that the table leaves open. The roles are then only a proposal.
  std::optional<Doubt> doubt;
};

/// Throws InputError if no answer could make the table readable.
Reading readingOf(const Grid& grid, const Answers& answers);

}  // namespace breakeven::import
