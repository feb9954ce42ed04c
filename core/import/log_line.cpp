#include "core/import/log_line.hpp"

#include "core/import/grid.hpp"
#include "core/import/words.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kLongestLabel = 100;

bool isNumeral(char c) { return c >= '0' && c <= '9'; }
bool isWordSign(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '/' || c < 0; }

class LineScanner {
 public:
  explicit LineScanner(std::string_view line) : line_{line} {}

  std::vector<LogItem> scan() && {
    for (std::size_t start = 0; start < line_.size();)
      start = startsNumber(start) ? readItem(start) : start + 1;
    return std::move(items_);
  }

 private:
  [[nodiscard]] char at(std::size_t place) const { return place < line_.size() ? line_[place] : '\0'; }

  [[nodiscard]] bool startsNumber(std::size_t place) const {
    const char before = at(place - 1);
    const bool digit = isNumeral(at(place)) || (at(place) == '-' && isNumeral(at(place + 1)));
    return digit && !isWordSign(before) && !isNumeral(before) && before != '.' && before != '-';
  }

  [[nodiscard]] std::size_t pastSpaces(std::size_t place) const {
    while (at(place) == ' ' || at(place) == '\t') ++place;
    return place;
  }

  [[nodiscard]] std::size_t pastWord(std::size_t place) const {
    while (isWordSign(at(place))) ++place;
    return place;
  }

  /// Takes in decimals, exponents, powers such as 2^20, a shell's 1m2.5, and shapes such as 64 x 64.
  [[nodiscard]] std::size_t pastNumber(std::size_t place) const {
    for (++place;; ++place) {
      const char c = at(place);
      const std::size_t sign = pastSpaces(place);
      const bool links =
          std::string_view{".,^eEm"}.find(c) != std::string_view::npos && isNumeral(at(place + 1));
      const bool signedPower =
          (c | 0x20) == 'e' && (at(place + 1) == '-' || at(place + 1) == '+') && isNumeral(at(place + 2));
      if (signedPower) {
        ++place;
      } else if ((at(sign) | 0x20) == 'x' && isNumeral(at(pastSpaces(sign + 1)))) {
        place = pastSpaces(sign + 1);
      } else if (!isNumeral(c) && !links) {
        return place;
      }
    }
  }

  /// Returns where the scan goes on.
  std::size_t readItem(std::size_t start) {
    const std::size_t end = pastNumber(start);
    const std::size_t wordEnd = pastWord(pastSpaces(end));
    const std::string_view word = stripped(line_.substr(end, wordEnd - end));
    const std::size_t labelStart = std::max(labelStart_, start - std::min(start, kLongestLabel));
    const std::string_view before = stripped(line_.substr(labelStart, start - labelStart));
    const bool assigned = before.ends_with(':') || before.ends_with('=');
    const std::string_view label = labelIn(before);
    const Heading heading = headingOf(label);
    const std::string_view number = line_.substr(start, end - start);
    const auto take = [&](LogItem item, std::size_t next) {
      items_.push_back(item);
      return labelStart_ = next;
    };
    using enum LogItem::Kind;
    const bool isSpread = before.ends_with("±") || before.ends_with("+/-") || before.ends_with("+-");
    if (isSpread) return labelStart_ = wordEnd;
    if (unitNamed(word).seconds > 0)
      return take({Time, label.empty() ? "time" : label, line_.substr(start, wordEnd - start)}, wordEnd);
    if (heading.unit.seconds > 0 && assigned) return take({Time, label, number}, end);
    if (endsInSize(heading.words)) {
      const std::size_t cut = label.find_last_of(" ,:[](") + 1;
      const std::size_t suffixEnd = pastWord(end);
      // What else stands in the size's brackets is no label.
      const bool bracketed = cut > 0 && label[cut - 1] == '(';
      const std::size_t closing = line_.find(')', end);
      const bool skips = bracketed && closing != std::string_view::npos &&
                         stripped(line_.substr(closing + 1)).starts_with(':');
      return take({Size, label.substr(cut), line_.substr(start, suffixEnd - start),
                   undecorated(label.substr(0, cut))},
                  skips ? closing + 1 : suffixEnd);
    }
    const bool shape = number.find_first_of("xX") != std::string_view::npos;
    if (shape && hasWord(wordsOf(word), {"matrix", "matrices", "image", "array"}))
      return take({Size, "size", number, label}, wordEnd);
    if (lowerCase(word) == "elements") return take({Size, word, number, label}, wordEnd);
    if (assigned && namesSetting(heading.words)) return take({Setting, label, number}, end);
    const bool fraction = number.find('.') != std::string_view::npos;
    const bool saysTime = namesTime(heading.words) || routeNamed(label);
    const bool otherUnit = unitNamed(word).known() || pastWord(end) > end;
    if (assigned && fraction && saysTime && !otherUnit && !namesDerived(heading.words))
      return take({Time, label, number}, end);
    // Any other number is part of a label, as in "CPU (8 threads)", or an item of no use.
    if (assigned || namesCounter(heading.words)) labelStart_ = otherUnit ? wordEnd : end;
    return end;
  }

  static bool endsInSize(const Words& words) {
    if (words.empty() || !namesSize({words.back()})) return false;
    return words.size() == 1 || !namesSetting({words[words.size() - 2]});
  }

  static std::string_view labelIn(std::string_view text) {
    std::string_view label = undecorated(text);
    for (const std::string_view verb : {" a", " took", " is", " was", " in", " of", " for", " on"}) {
      if (label.ends_with(verb)) label.remove_suffix(verb.size());
    }
    return undecorated(label);
  }

  std::string_view line_;
  std::size_t labelStart_ = 0;
  std::vector<LogItem> items_;
};

}  // namespace

std::vector<LogItem> itemsIn(std::string_view line) { return LineScanner{line}.scan(); }

std::string_view undecorated(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t,;|:.-=*#>()[]`"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t,;|:.-=*#>([`") + 1);
  const bool unopened = text.ends_with(']') && text.find('[') == std::string_view::npos;
  return unopened ? text.substr(0, text.size() - 1) : text;
}

}  // namespace breakeven::import
