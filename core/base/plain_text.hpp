#pragma once

#include <string>
#include <string_view>

namespace breakeven {

/// Text from a file or another machine, without what could steer a terminal or turn the text after it around.
std::string printable(std::string_view text);
/// The same without line breaks, for a name.
std::string printableLine(std::string_view text);

/// Without the sequences that colour a terminal's text.
std::string withoutColours(std::string_view text);

/// With `by` in place of each `part`, which must not be empty.
std::string replaced(std::string_view text, std::string_view part, std::string_view by);

}  // namespace breakeven
