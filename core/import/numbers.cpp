#include "core/import/numbers.hpp"

#include <charconv>
#include <cmath>

#include "core/base/ids.hpp"
#include "core/base/units.hpp"

namespace breakeven::import {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// The length of a thousands separator that starts the text and is followed by exactly three digits, or 0.
std::size_t separatorAt(std::string_view text, char mark) {
  for (const std::string_view separator :
       {mark == '.' ? "," : ".", " ", "'", "_", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
    if (!text.starts_with(separator)) continue;
    const std::string_view rest = text.substr(separator.size());
    if (std::ranges::find_if_not(rest, isDigit) - rest.begin() == 3) return separator.size();
  }
  return 0;
}

std::optional<std::pair<double, std::string_view>> readWith(std::string_view cell, char mark) {
  std::array<char, 64> plain{};
  std::size_t length = 0;
  std::size_t at = cell.starts_with('+') ? 1 : 0;
  bool whole = true;
  bool grouped = false;
  while (at < cell.size() && length < plain.size()) {
    const char c = cell[at];
    // The first group has one to three digits, and is not 0.
    const bool mayGroup =
        whole && !isDigit(c) &&
        (grouped || (length >= 1 && length <= 3 && plain[0] != '0' && isDigit(plain[length - 1])));
    if (const auto skipped = mayGroup ? separatorAt(cell.substr(at), mark) : 0; skipped > 0) {
      at += skipped;
      grouped = true;
      continue;
    }
    const bool exponent = (c == 'e' || c == 'E') && looksNumeric(cell.substr(at + 1));
    if (!isDigit(c) && c != mark && c != '-' && c != '+' && !exponent) break;
    whole = whole && c != mark && !exponent;
    plain[length++] = c == mark ? '.' : c;
    ++at;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + length, value);
  std::string_view rest = cell.substr(at);
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  if (error != std::errc{} || end != plain.data() + length || looksNumeric(rest) || rest.starts_with('.') ||
      rest.starts_with(','))
    return std::nullopt;
  return std::pair{value, rest};
}

}  // namespace

Numbers::Numbers(const Grid& grid, std::span<const std::size_t> timeColumns, std::size_t sizeColumn) {
  struct Sighting {
    int line = 0;
    std::string_view cell;
  };
  Sighting point;
  Sighting comma;
  Sighting open;
  const auto look = [&](const Row& row, std::size_t column) {
    const std::string_view cell = row[column];
    const bool hasComma = cell.find(',') != std::string_view::npos;
    // With a mark seen, only the other sign can say anything new.
    if (!hasComma && (point.line > 0 || cell.find('.') == std::string_view::npos)) return;
    if (comma.line > 0 && cell.find('.') == std::string_view::npos) return;
    auto withPoint = readWith(cell, '.');
    auto withComma = readWith(cell, ',');
    for (auto* reading : {&withPoint, &withComma}) {
      if (column == sizeColumn && *reading && (*reading)->second.empty() &&
          (*reading)->first != std::floor((*reading)->first))
        reading->reset();
    }
    if (!withPoint && !withComma) return;
    Sighting& kind = withPoint && withComma ? open : withPoint ? point : comma;
    // Programs print three decimals all the time, and only a spreadsheet with semicolons groups by points.
    if (kind.line == 0 && (&kind != &open || hasComma || grid.separator == ';')) kind = {row.line, cell};
  };
  for (const Row& row : grid.rows) {
    look(row, sizeColumn);
    counted_ = counted_ || (!row[sizeColumn].empty() &&
                            std::string_view{"kKmM"}.find(row[sizeColumn].back()) != std::string_view::npos);
    for (const auto column : timeColumns) look(row, column);
  }
  if (point.line > 0 && comma.line > 0) {
    throw InputError{
        fmt::format("line {}: “{:.40}” needs a decimal point, but “{:.40}” in line {} needs a decimal comma",
                    point.line, point.cell, comma.cell, comma.line)};
  }
  if (point.line == 0 && comma.line == 0 && open.line > 0) {
    throw InputError{
        fmt::format("line {}: “{:.40}” could have three decimals or a thousands separator; save the numbers "
                    "without separators, "
                    "or with another number of decimals",
                    open.line, open.cell)};
  }
  mark_ = comma.line > 0 ? ',' : '.';
  oblong_ = std::ranges::any_of(grid.rows, [&](const Row& row) { return isOblong(row[sizeColumn]); });
}

std::optional<std::pair<double, std::string_view>> Numbers::read(std::string_view cell) const {
  const auto number = readWith(cell, mark_);
  // The shell's `time` prints 1m2.5s.
  const bool minutes = number && number->second.starts_with('m') && looksNumeric(number->second.substr(1));
  const auto seconds = minutes ? readWith(number->second.substr(1), mark_) : std::nullopt;
  if (!seconds || seconds->second != "s") return number;
  return std::pair{(60 * number->first) + seconds->first, seconds->second};
}

std::optional<std::pair<double, std::string_view>> Numbers::nextSide(std::string_view rest) const {
  if (!rest.starts_with('x') && !rest.starts_with('X') && !rest.starts_with("×")) return std::nullopt;
  return read(rest.substr(std::min(rest.find_first_of("0123456789"), rest.size())));
}

bool Numbers::isOblong(std::string_view cell) const {
  if (cell.find_first_of("xX\xC3") == std::string_view::npos) return false;
  const auto edge = read(cell);
  if (!edge) return false;
  for (auto side = nextSide(edge->second); side; side = nextSide(side->second)) {
    if (side->first != edge->first) return true;
  }
  return false;
}

std::int64_t Numbers::size(std::string_view cell) const {
  const auto number = read(cell);
  if (!number) throw InputError{fmt::format("the size “{:.40}” is not a number", cell)};
  auto [value, rest] = *number;
  if (counted_ && lowerCase(rest) == "b")
    throw InputError{fmt::format("the size “{:.40}” could be bytes or billions; write G for billions", cell)};
  const double edge = value;
  for (auto side = nextSide(rest); side; side = nextSide(rest)) {
    if (oblong_) value *= side->first;
    if (!oblong_ && side->first != edge)
      throw InputError{fmt::format("the size “{:.40}” is not square", cell)};
    rest = side->second;
  }
  const bool plain = rest.empty() && value >= 1 && value <= static_cast<double>(kLargestQuantity) &&
                     value == std::floor(value);
  const auto size = plain ? std::llround(value) : parseQuantity(fmt::format("{}{:.40}", value, rest));
  if (size < 1) throw InputError{"a size must be at least 1, for the chart's logarithmic axis"};
  return size;
}

}  // namespace breakeven::import
