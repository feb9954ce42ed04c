#include "core/import/grid.hpp"

#include <algorithm>

#include "core/model/ids.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostColumns = 200;
constexpr std::size_t kMostRows = 1'000'000;
/// The header is looked for among this many rows.
constexpr std::size_t kFirstRows = 60;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

class Reader {
 public:
  Reader(std::string_view text, char separator, std::deque<std::string>& store)
      : text_{text}, separator_{separator}, store_{store} {}

  /// The next row with anything in it. A Markdown rule has nothing.
  std::optional<Row> next() {
    while (at_ < text_.size()) {
      Row row{++line_};
      row.cells.reserve(width_);
      for (bool more = true; more; more = at_ < text_.size() && text_[at_++] == separator_) {
        const std::string_view text = cell();
        if (separator_ != ' ' || !text.empty()) row.cells.push_back(text);
        if (row.cells.size() > kMostColumns && !text.empty())
          throw InputError{fmt::format("line {} has over {} columns", row.line, kMostColumns)};
        if (row.cells.size() > kMostColumns) row.cells.pop_back();
      }
      if (text_[at_ - 1] == '\r' && text_.substr(at_).starts_with('\n')) ++at_;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (separator_ == ' ') joinUnits(row);
      width_ = row.cells.size();
      const auto isRule = [](std::string_view text) {
        return text.find_first_not_of("-=:+") == std::string_view::npos;
      };
      if (!std::ranges::all_of(row.cells, isRule)) return row;
    }
    return std::nullopt;
  }

 private:
  std::string_view cell() {
    while (at_ < text_.size() && text_[at_] == ' ' && separator_ != ' ') ++at_;
    std::optional<std::string_view> quoted;
    if (at_ < text_.size() && text_[at_] == '"') quoted = quotedCell();
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    const std::string_view rest = trimmed(text_.substr(start, at_ - start));
    if (!quoted) return rest;
    return rest.empty() ? trimmed(*quoted) : store_.emplace_back(fmt::format("\"{}\" {}", *quoted, rest));
  }

  std::string_view quotedCell() {
    const std::size_t start = ++at_;
    bool doubled = false;
    for (; (at_ = text_.find('"', at_)) != std::string_view::npos && text_.substr(at_).starts_with("\"\"");
         at_ += 2)
      doubled = true;
    if (at_ == std::string_view::npos)
      throw InputError{fmt::format("line {} has a quote that is never closed", line_)};
    const std::string_view inside = text_.substr(start, at_++ - start);
    line_ += static_cast<int>(std::ranges::count(inside, '\n'));
    if (!doubled) return inside;
    std::string& plain = store_.emplace_back();
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) plain += inside[i];
    return plain;
  }

  /// Between spaces, "GPU (ms)" is one cell.
  void joinUnits(Row& row) {
    for (std::size_t i = 1; i < row.cells.size(); ++i) {
      if (!row[i].starts_with('(') && !row[i].starts_with('[')) continue;
      row.cells[i - 1] = store_.emplace_back(fmt::format("{} {}", row[i - 1], row[i]));
      row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(i--));
    }
  }

  std::string_view text_;
  char separator_;
  std::deque<std::string>& store_;
  std::size_t at_ = 0;
  std::size_t width_ = 0;
  int line_ = 0;
};

/// A heading may start with a digit, as "8 threads" does, but a number has at most a short unit.
bool isNumber(std::string_view cell) {
  const auto letters =
      std::ranges::count_if(cell, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
  return looksNumeric(cell) && letters <= 3;
}

/// The header is the last row of words above the first row with two numbers.
std::optional<int> headerLine(Reader reader) {
  std::optional<int> line;
  for (std::size_t count = 0; count < kFirstRows; ++count) {
    const auto row = reader.next();
    if (!row) break;
    const auto numbers = std::ranges::count_if(row->cells, isNumber);
    if (numbers >= 2 && line) return line;
    if (numbers == 0 &&
        std::ranges::count_if(row->cells, [](std::string_view cell) { return !cell.empty(); }) >= 2)
      line = row->line;
  }
  return std::nullopt;
}

}  // namespace

bool looksNumeric(std::string_view cell) {
  const auto digit = cell.find_first_not_of("+-.,");
  return digit <= 2 && digit < cell.size() && cell[digit] >= '0' && cell[digit] <= '9';
}

Grid readGrid(std::string_view text) {
  Grid grid;
  // A comma is tried late, since it may be a decimal mark, and a space last.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (text.find(separator) == std::string_view::npos) continue;
    const auto line = headerLine({text, separator, grid.unquoted});
    if (!line) continue;
    grid.separator = separator;
    for (Reader reader{text, separator, grid.unquoted}; auto row = reader.next();) {
      if (row->line == *line) grid.header = *row;
      if (row->line > *line) grid.rows.push_back(std::move(*row));
      if (grid.rows.size() > kMostRows) throw InputError{fmt::format("it has over {} rows", kMostRows)};
    }
    return grid;
  }
  throw InputError{
      "no table was found: it takes a header such as “size, CPU (ms), GPU (ms)”, and rows of numbers below "
      "it"};
}

}  // namespace breakeven::import
