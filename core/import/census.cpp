#include "core/import/census.hpp"

#include <set>

#include "core/base/units.hpp"
#include "core/import/words.hpp"

namespace breakeven::import {
namespace {

constexpr std::string_view kDigits = "0123456789";
/// More different texts than this name no curves, so their words do not matter.
constexpr std::size_t kMostNames = 100;

/// Three digits after a mark count as thousands, unless a 0 stands before it.
bool isWhole(std::string_view number) {
  const auto mark = number.find_last_of(".,");
  if (mark == std::string_view::npos) return number.find("e-") == std::string_view::npos;
  const std::string_view fraction = number.substr(mark + 1);
  const bool zeros = fraction.find_first_not_of('0') == std::string_view::npos;
  const bool thousands = fraction.size() == 3 && number[mark] == ',' && !number.starts_with('0');
  const bool scaledUp =
      fraction.find("e+") != std::string_view::npos || fraction.find("E+") != std::string_view::npos;
  return zeros || thousands || scaledUp;
}

void countNumber(std::string_view cell, Census& census) {
  ++census.numbers;
  census.numbered = false;
  census.negative = census.negative || cell.starts_with('-');
  census.binary = census.binary && (cell == "0" || cell == "1");
  const std::size_t end = cell.find_last_of(kDigits) + 1;
  census.whole = census.whole && isWhole(cell.substr(0, end));
  if (end == cell.size()) return;
  const std::string rest = lowerCase(cell.substr(cell.find_first_not_of(' ', end)));
  census.timeUnits = census.timeUnits || secondsPer(rest) > 0;
  census.factors = census.factors || rest == "x" || rest == "×" || rest == "%";
}

}  // namespace

Census censusOf(const Grid& grid, std::size_t column) {
  Census census;
  std::string_view first;
  std::set<std::string_view> names;
  for (const Row& row : grid.rows) {
    const std::string_view cell = row[column];
    if (cell.empty()) continue;
    census.checks = census.checks && (passed(cell) || isGap(cell));
    if (first.empty()) first = cell;
    census.varies = census.varies || cell != first;
    if (isGap(cell)) continue;
    if (looksNumeric(cell)) {
      countNumber(withoutRemark(cell), census);
      continue;
    }
    ++census.texts;
    census.numbered = census.numbered && !onlyNumberIn(cell).empty();
    if (names.size() < kMostNames) names.insert(cell);
  }
  census.numbered = census.numbered && census.texts > 0;
  census.namesProcessor =
      std::ranges::any_of(names, [](std::string_view name) { return routeNamed(name).has_value(); });
  census.namesUnits =
      std::ranges::any_of(names, [](std::string_view name) { return headingOf(name).unit.known(); });
  return census;
}

std::string_view withoutRemark(std::string_view cell) {
  const std::size_t bracket = cell.ends_with(')') ? cell.rfind('(') : std::string_view::npos;
  const bool holdsUnit = bracket != std::string_view::npos &&
                         unitNamed(cell.substr(bracket + 1, cell.size() - bracket - 2)).known();
  const bool spreadHasUnit =
      cell.find("±") != std::string_view::npos && cell.find_last_of(kDigits) + 1 < cell.size();
  const std::size_t end =
      std::min(holdsUnit ? cell.size() : bracket, spreadHasUnit ? cell.size() : cell.find("±"));
  return stripped(cell.substr(0, end));
}

std::string_view onlyNumberIn(std::string_view text) {
  const auto start = text.find_first_of(kDigits);
  if (start == std::string_view::npos) return {};
  const std::string_view span = text.substr(start, text.find_last_of(kDigits) + 1 - start);
  return span.find_first_not_of(kDigits) == std::string_view::npos ? span : std::string_view{};
}

}  // namespace breakeven::import
