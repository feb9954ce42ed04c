#include "core/base/json.hpp"

#include <algorithm>

namespace breakeven {
namespace {

/// Counting brackets first is quicker than a callback of the parser's, which rescans each list that grows.
void checkNesting(std::string_view text) {
  constexpr int kDeepest = 16;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted) depth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
    if (depth > kDeepest)
      throw InputError{fmt::format("it is nested too deeply; the limit is {} levels", kDeepest)};
  }
}

}  // namespace

nlohmann::json parseJson(std::string_view text) {
  checkNesting(text);
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    if (text.empty()) throw InputError{"it is empty"};
    if (error.byte > text.size()) throw InputError{"it is cut short"};
    throw InputError{fmt::format("it is not valid JSON at line {}",
                                 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n'))};
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError{"it holds a number that is too large"};
  }
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void checkFormat(const nlohmann::json& json, std::string_view format, std::string_view what, int version) {
  if (!json.contains("format") || json["format"] != format)
    throw InputError{fmt::format("it is not a Breakeven {}", what)};
  if (!json.contains("version") || !json["version"].is_number_unsigned())
    throw InputError{"it has no format version"};
  if (json["version"] != version) {
    throw InputError{
        fmt::format("its format version is {}, and this Breakeven reads version {}; update Breakeven",
                    json["version"].dump(), version)};
  }
}

}  // namespace breakeven
