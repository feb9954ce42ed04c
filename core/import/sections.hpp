#pragma once

#include <string_view>
#include <vector>

namespace breakeven::import {

/// A part of a text that may be a table.
struct Section {
  /// The line of words above it.
  std::string_view title;
  std::string_view text;
  int line = 1;
};

/// A Markdown document's tables and code fences. Empty for any other text.
std::vector<Section> markedSections(std::string_view text);
/// The text, cut wherever its header comes again.
std::vector<Section> repeatedSections(std::string_view text);

}  // namespace breakeven::import
