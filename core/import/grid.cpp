#include "core/import/grid.hpp"

#include <algorithm>

#include "core/base/ids.hpp"
#include "core/base/units.hpp"
#include "core/import/words.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostColumns = 200;
constexpr std::size_t kMostRows = 1'000'000;
/// The header is looked for among this many rows.
constexpr std::size_t kFirstRows = 60;

class Reader {
 public:
  Reader(std::string_view text, char separator, std::deque<std::string>& store, int firstLine)
      : text_{text}, separator_{separator}, store_{store}, line_{firstLine - 1} {}

  /// The next row with anything in it. A Markdown rule has nothing.
  std::optional<Row> next() {
    while (at_ < text_.size()) {
      Row row{++line_};
      row.cells.reserve(width_);
      for (bool more = true; more; more = passSeparator()) {
        const std::string_view text = cell();
        if (separator_ != ' ' || !text.empty()) row.cells.push_back(text);
        if (row.cells.size() > kMostColumns && !text.empty())
          throw InputError{fmt::format("line {} has over {} columns", row.line, kMostColumns)};
        if (row.cells.size() > kMostColumns) row.cells.pop_back();
      }
      if (text_[at_ - 1] == '\r' && text_.substr(at_).starts_with('\n')) ++at_;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      // numpy and gnuplot write their header as a comment.
      if (row[0].starts_with('#') && !row[0].starts_with("#N/A")) row.cells[0] = stripped(row[0].substr(1));
      if (separator_ == ' ') {
        std::erase(row.cells, "");
        joinUnits(row);
      }
      width_ = row.cells.size();
      const auto isRule = [](std::string_view text) {
        return text.find_first_not_of("-=:+") == std::string_view::npos;
      };
      if (!std::ranges::all_of(row.cells, isRule)) return row;
    }
    return std::nullopt;
  }

  [[nodiscard]] char separator() const { return separator_; }

 private:
  /// Steps past what ended a cell, and says whether another cell follows.
  bool passSeparator() {
    if (at_ == text_.size()) return false;
    return text_[at_++] == separator_;
  }

  std::string_view cell() {
    while (at_ < text_.size() && text_[at_] == ' ' && separator_ != ' ') ++at_;
    std::optional<std::string_view> quoted;
    if (at_ < text_.size() && text_[at_] == '"') quoted = quotedCell();
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    const std::string_view rest = stripped(text_.substr(start, at_ - start));
    if (!quoted) return rest;
    return rest.empty() ? stripped(*quoted) : store_.emplace_back(fmt::format("\"{}\" {}", *quoted, rest));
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
  int line_;
};

/// A heading may start with a digit, as "8 threads" does, but a number has at most a short unit.
bool isNumber(std::string_view cell) {
  const auto letters =
      std::ranges::count_if(cell, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
  return looksNumeric(cell) && letters <= 3;
}

/// A row such as ",ms,ms" below the headings.
bool isUnits(const Row& row) {
  const auto isUnit = [](std::string_view cell) {
    const bool bracketed = cell.size() > 2 && (cell.starts_with('(') || cell.starts_with('['));
    return cell.empty() || cell == "-" ||
           secondsPer(lowerCase(bracketed ? cell.substr(1, cell.size() - 2) : cell)) > 0;
  };
  return row.cells.size() > 1 && !looksNumeric(row[0]) &&
         std::all_of(row.cells.begin() + 1, row.cells.end(), isUnit);
}

/// Between spaces, only the rows can say how many columns the header's words make.
void alignHeader(std::string_view text, int firstLine, Grid& grid) {
  auto& cells = grid.header.cells;
  const std::size_t width =
      std::ranges::max(grid.rows, {}, [](const Row& row) { return row.cells.size(); }).cells.size();
  // pandas prints no heading over its index, and a label such as "CUDA:" needs none.
  const std::string_view lead = grid.rows.front()[0];
  if (cells.size() + 1 == width && (lead == "0" || lead.ends_with(':'))) cells.insert(cells.begin(), "");
  if (cells.size() <= width) return;
  for (int line = firstLine; line < grid.header.line; ++line) takeLine(text);
  text = text.substr(0, text.find_first_of("\r\n"));
  cells.clear();
  for (text = stripped(text.substr(text.starts_with('#') ? 1 : 0)); !text.empty();
       text = stripped(text.substr(cells.back().size())))
    cells.push_back(text.substr(0, text.find("  ")));
  if (cells.size() != width) {
    throw InputError{fmt::format(
        "line {}: its words do not match the {} columns below; separate the headings by commas or tabs",
        grid.header.line, width)};
  }
}

void addRow(Grid& grid, Row row) {
  if (grid.rows.empty() && isUnits(row)) {
    for (std::size_t i = 1; i < grid.header.cells.size(); ++i) {
      if (row[i] != "-")
        grid.header.cells[i] = stripped(grid.keep(fmt::format("{} {}", grid.header[i], row[i])));
    }
  } else {
    grid.rows.push_back(std::move(row));
  }
  if (grid.rows.size() > kMostRows) throw InputError{fmt::format("it has over {} rows", kMostRows)};
}

void checkWidths(const Grid& grid) {
  for (const Row& row : grid.rows) {
    if (row.cells.size() <= grid.header.cells.size()) continue;
    throw InputError{fmt::format("line {} has {} cells, but the header in line {} has {}{}", row.line,
                                 row.cells.size(), grid.header.line, grid.header.cells.size(),
                                 grid.separator == ',' ? "; a number with a comma needs quotes" : "")};
  }
}

/// The header is the last row of words above the first row with two numbers.
std::optional<int> headerLine(Reader reader) {
  std::optional<int> line;
  std::size_t width = 0;
  for (std::size_t count = 0; count < kFirstRows; ++count) {
    const auto row = reader.next();
    if (!row) break;
    const auto numbers = std::ranges::count_if(row->cells, isNumber);
    // The size may be a number within a text.
    const bool fills = numbers == 1 && width > 2 && row->cells.size() == width && reader.separator() != ' ';
    if ((numbers >= 2 || fills) && line) return line;
    if (numbers == 0 && !(line && isUnits(*row)) &&
        std::ranges::count_if(row->cells, [](std::string_view cell) { return !cell.empty(); }) >= 2) {
      line = row->line;
      width = row->cells.size();
    }
  }
  return std::nullopt;
}

bool hasMarkdownRule(std::string_view text) {
  for (std::size_t count = 0; count < kFirstRows && !text.empty(); ++count) {
    if (isMarkdownRule(takeLine(text))) return true;
  }
  return false;
}

/// Whether the row holds rising whole numbers, after at most a name for them.
bool isRowOfSizes(std::span<const std::string_view> cells) {
  if (!cells.empty() && !looksNumeric(cells.front())) cells = cells.subspan(1);
  const auto isWhole = [](std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const auto notRising = [](std::string_view one, std::string_view next) {
    return std::pair{one.size(), one} >= std::pair{next.size(), next};
  };
  return cells.size() >= 2 && std::ranges::all_of(cells, isWhole) &&
         std::ranges::adjacent_find(cells, notRising) == cells.end();
}

/// Turns a table whose sizes run across, with a named row for each curve, into one with a row for each size.
bool readAcross(Reader reader, Grid& grid) {
  std::vector<Row> rows;
  for (std::size_t count = 0; count < kFirstRows; ++count) {
    auto row = reader.next();
    if (!row) break;
    if (row->cells.size() > 1 && row->cells.front().empty()) row->cells.erase(row->cells.begin());
    const bool title = rows.empty() && std::ranges::count_if(row->cells, isNumber) < 2;
    // A row of several words above the numbers is an ordinary header.
    if (title && row->cells.size() > 2 && reader.separator() != ' ') return false;
    if (!title) rows.push_back(std::move(*row));
  }
  if (rows.size() < 2 || reader.next() || !isRowOfSizes(rows.front().cells)) return false;
  Row& sizes = rows.front();
  if (!looksNumeric(sizes[0]) && !namesSize(wordsOf(sizes[0]))) return false;
  if (looksNumeric(sizes[0])) sizes.cells.insert(sizes.cells.begin(), "size");
  const auto isCurve = [&](const Row& row) {
    return !looksNumeric(row[0]) && row.cells.size() <= sizes.cells.size();
  };
  if (!std::ranges::all_of(rows, isCurve)) return false;
  for (std::size_t i = 0; i < sizes.cells.size(); ++i) {
    Row& turned = i == 0 ? grid.header : grid.rows.emplace_back();
    turned.line = sizes.line;
    for (const Row& row : rows) turned.cells.push_back(row[i].substr(0, row[i].find_last_not_of(':') + 1));
  }
  return true;
}

}  // namespace

std::string_view stripped(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(
      0, std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin());
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

bool isMarkdownRule(std::string_view line) {
  return line.find('|') != std::string_view::npos && line.find('-') != std::string_view::npos &&
         line.find_first_not_of("|-: \t") == std::string_view::npos;
}

bool looksNumeric(std::string_view cell) {
  const auto digit = cell.find_first_not_of("+-.,");
  return digit <= 2 && digit < cell.size() && cell[digit] >= '0' && cell[digit] <= '9';
}

Grid readGrid(std::string_view text, int firstLine) {
  for (const char* sign : {"name,iterations,real_time", "CPU   Iterations"}) {
    if (text.substr(0, 4096).find(sign) != std::string_view::npos)
      throw InputError{"Google Benchmark's results are read as JSON; run it with --benchmark_out=FILE.json"};
  }
  Grid grid;
  const bool markdown = hasMarkdownRule(text);
  // A comma is tried late, since it may be a decimal mark, and a space last.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const bool onlyPads = markdown && separator == '\t';
    if (text.find(separator) == std::string_view::npos || onlyPads) continue;
    grid.separator = separator;
    if (readAcross({text, separator, grid.unquoted, firstLine}, grid)) return grid;
    const auto line = headerLine({text, separator, grid.unquoted, firstLine});
    if (!line) continue;
    for (Reader reader{text, separator, grid.unquoted, firstLine}; auto row = reader.next();) {
      if (row->line == *line) grid.header = *row;
      if (row->line > *line) addRow(grid, std::move(*row));
    }
    if (separator == ' ') alignHeader(text, firstLine, grid);
    checkWidths(grid);
    return grid;
  }
  throw InputError{
      "no table was found: it takes a header such as “size, CPU (ms), GPU (ms)”, and below it a row for each "
      "size"};
}

}  // namespace breakeven::import
