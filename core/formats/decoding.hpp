#pragma once

#include <string>
#include <string_view>

namespace breakeven {

/// UTF-8, UTF-16 or Windows-1252 as UTF-8, without a byte-order mark. Throws InputError for anything else.
std::string decoded(std::string_view bytes);
/// The same for an encoding that is known, by its name for iconv.
std::string decoded(std::string_view bytes, const std::string& encoding);

}  // namespace breakeven
