#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakeven {

/// The key of the text chunk that holds a picture's run, counting from 0.
std::string pngKeyOf(std::size_t run);

bool isPng(std::string_view bytes);

/// The name and the JSON of each run inside an exported picture. Throws InputError.
std::vector<std::pair<std::string, std::string>> runsInPng(std::string_view bytes);

}  // namespace breakeven
