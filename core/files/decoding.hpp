#pragma once

#include <string>
#include <string_view>

namespace breakeven {

/// UTF-8, UTF-16 or Windows-1252 as UTF-8, without a byte-order mark. Throws InputError for anything else.
std::string decoded(std::string_view bytes);

}  // namespace breakeven
