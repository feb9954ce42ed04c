#include "core/import/document.hpp"

#include "core/import/log.hpp"
#include "core/import/reading.hpp"
#include "core/import/sections.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kLongestHeadline = 60;
constexpr std::size_t kMostJoinedColumns = 200;

struct Titled {
  std::string title;
  Grid grid;
  Reading reading;

  [[nodiscard]] std::string sizeHeading() const { return lowerCase(grid.header[reading.size]); }
};

/// Markdown's bold, italic and code.
void dropEmphasis(Row& row) {
  for (std::string_view& cell : row.cells) {
    cell.remove_prefix(std::min(cell.find_first_not_of("*`"), cell.size()));
    cell = cell.substr(0, cell.find_last_not_of("*`") + 1);
  }
}

Grid gridOf(const Section& section) {
  Grid grid = readGrid(section.text, section.line);
  if (grid.separator != '|') return grid;
  dropEmphasis(grid.header);
  std::ranges::for_each(grid.rows, dropEmphasis);
  return grid;
}

Titled tableOf(const Section& section) {
  const Heading title = headingOf(section.title);
  Titled table{title.repeated ? "" : std::string{section.title}, gridOf(section)};
  if (table.title.size() > kLongestHeadline) table.title = fmt::format("line {}", section.line);
  table.reading = readingOf(table.grid, {});
  return table;
}

bool shareTimes(const std::deque<Titled>& tables) {
  std::map<std::string, const Titled*> owners;
  for (const Titled& table : tables) {
    for (const Column& column : table.reading.columns) {
      if (isTimed(column.role) &&
          owners.try_emplace(lowerCase(column.heading), &table).first->second != &table)
        return true;
    }
  }
  return false;
}

std::size_t placeOf(Grid& whole, std::string_view heading, std::span<const std::size_t> taken) {
  auto& headings = whole.header.cells;
  for (std::size_t place = 0; place < headings.size(); ++place) {
    if (lowerCase(headings[place]) == lowerCase(heading) && std::ranges::count(taken, place) == 0)
      return place;
  }
  if (headings.size() == kMostJoinedColumns)
    throw InputError{fmt::format("its tables have over {} columns", kMostJoinedColumns)};
  headings.push_back(whole.keep(std::string{heading}));
  return headings.size() - 1;
}

void append(Grid& whole, const Titled& table, bool titled) {
  std::vector<std::size_t> places;
  places.reserve(table.grid.header.cells.size());
  for (const std::string_view heading : table.grid.header.cells)
    places.push_back(placeOf(whole, heading, places));
  const std::size_t titlePlace = titled ? placeOf(whole, "table", places) : 0;
  const std::string_view title =
      whole.keep(table.title.empty() ? fmt::format("line {}", table.grid.header.line) : table.title);
  for (const Row& row : table.grid.rows) {
    Row& copy = whole.rows.emplace_back(Row{row.line});
    copy.cells.resize(whole.header.cells.size());
    for (std::size_t i = 0; i < places.size(); ++i) copy.cells[places[i]] = whole.keep(std::string{row[i]});
    if (titled) copy.cells[titlePlace] = title;
  }
}

/// Where tables share a column of times, their titles tell the curves apart.
Grid joinTables(std::deque<Titled>& tables) {
  if (tables.size() == 1) return std::move(tables.front().grid);
  const Titled& first = tables.front();
  Grid whole{.separator = first.grid.separator, .header = {first.grid.header.line}};
  const bool shared = shareTimes(tables);
  const auto titledOtherwise = [&](const Titled& table) {
    return !table.title.empty() && table.title != first.title;
  };
  const bool titled = shared && std::ranges::any_of(tables, titledOtherwise);
  for (const Titled& table : tables) {
    if (table.sizeHeading() != first.sizeHeading()) {
      throw InputError{
          fmt::format("the tables in lines {} and {} have different kinds of size; paste or save one alone",
                      first.grid.header.line, table.grid.header.line)};
    }
    append(whole, table, titled);
  }
  if (shared && !titled) {
    whole.notes.push_back(
        fmt::format("Line {} repeats the header, so the rows below it count as more runs of the same curves.",
                    tables[1].grid.header.line));
  }
  return whole;
}

/// A README has other tables and code too.
std::optional<Grid> timingsAmong(const std::vector<Section>& sections) {
  std::deque<Titled> tables;
  std::vector<int> leftOut;
  for (const Section& section : sections) {
    try {
      tables.push_back(tableOf(section));
    } catch (const InputError&) {
      if (stripped(section.text).starts_with('|')) leftOut.push_back(section.line);
    }
  }
  if (tables.empty()) return std::nullopt;
  const auto isDoubtful = [](const Titled& table) { return table.reading.doubt.has_value(); };
  const bool anySure = !std::ranges::all_of(tables, isDoubtful);
  std::deque<Titled> chosen;
  for (Titled& table : tables) {
    if (anySure && isDoubtful(table)) {
      leftOut.push_back(table.grid.header.line);
    } else {
      chosen.push_back(std::move(table));
    }
  }
  Grid grid = joinTables(chosen);
  if (!leftOut.empty())
    grid.notes.push_back(
        fmt::format("Tables without clear timings are left out: line {}.", fmt::join(leftOut, ", ")));
  return grid;
}

Grid plainTableIn(std::string_view text) {
  const auto sections = repeatedSections(text);
  if (sections.size() == 1) return gridOf(sections.front());
  std::deque<Titled> tables;
  for (const Section& section : sections) {
    std::string_view rows = section.text;
    takeLine(rows);
    if (rows.find_first_of("0123456789") != std::string_view::npos) tables.push_back(tableOf(section));
  }
  return joinTables(tables);
}

}  // namespace

Grid tableIn(std::string_view text) {
  const auto marked = markedSections(text);
  if (auto grid = timingsAmong(marked)) return std::move(*grid);
  const std::size_t logged = sizesInLog(text);
  if (logged > 1) return readLog(text);
  try {
    return marked.size() == 1 ? gridOf(marked.front()) : plainTableIn(text);
  } catch (const InputError&) {
    if (logged == 0) throw;
    return readLog(text);
  }
}

}  // namespace breakeven::import
