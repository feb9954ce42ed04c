#include "core/base/plain_text.hpp"

#include <algorithm>

namespace breakeven {
namespace {

/// The length in UTF-8 of a C1 control, or of an embedding, override or isolate of the direction; else 0.
std::size_t controlAt(std::string_view text) {
  const auto within = [&](std::string_view start, unsigned first, unsigned last) {
    if (!text.starts_with(start) || text.size() == start.size()) return false;
    const unsigned end = static_cast<unsigned char>(text[start.size()]);
    return first <= end && end <= last;
  };
  if (within("\xC2", 0x80, 0x9F)) return 2;
  return within("\xE2\x80", 0xAA, 0xAE) || within("\xE2\x81", 0xA6, 0xA9) ? 3 : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const std::size_t control = controlAt(text);
    const char c = text.front();
    if (control == 0) plain += c >= 0 && c < ' ' && c != '\n' ? ' ' : c;
    text.remove_prefix(std::max<std::size_t>(control, 1));
  }
  return plain;
}

std::string printableLine(std::string_view text) {
  std::string plain = printable(text);
  std::ranges::replace(plain, '\n', ' ');
  return plain;
}

std::string withoutColours(std::string_view text) {
  constexpr std::string_view kStart = "\x1b[";
  std::string plain;
  for (auto at = text.find(kStart); at != std::string_view::npos; at = text.find(kStart)) {
    plain += text.substr(0, at);
    const auto letter = text.find_first_not_of("0123456789;?", at + kStart.size());
    text.remove_prefix(std::min(letter, text.size() - 1) + 1);
  }
  return plain.append(text);
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  std::string result;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).append(by);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

}  // namespace breakeven
