#include "core/import/columns.hpp"
#include "core/import/importers.hpp"
#include "core/import/numbers.hpp"
#include "core/import/timings.hpp"
#include "core/model/units.hpp"

namespace breakeven::import {
namespace {

std::vector<std::size_t> timedOf(const Columns& columns) {
  std::vector<std::size_t> timed;
  for (const auto& column : columns.all) {
    if (column.timed()) timed.push_back(column.index);
  }
  return timed;
}

/// What a spreadsheet's last rows have in place of a size.
bool isSummary(std::string_view cell) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"average", "avg", "mean", "median", "total", "sum", "min", "max"});
  return std::ranges::count(kWords, lowerCase(cell)) > 0;
}

class Table {
 public:
  Table(const Grid& grid, double unit)
      : grid_{grid},
        unit_{unit},
        columns_{columnsOf(grid)},
        timed_{timedOf(columns_)},
        numbers_{grid, timed_, columns_.size},
        names_(columns_.all.size()) {}

  Run read() && {
    std::vector<std::string> notes;
    for (const Row& row : grid_.rows) {
      try {
        if (isSummary(row[columns_.size])) {
          if (notes.empty())
            notes.push_back(fmt::format("Summary rows, such as line {}, are left out.", row.line));
        } else {
          readRow(row);
        }
      } catch (const MissingUnit&) {
        throw;
      } catch (const InputError& error) {
        throw InputError{fmt::format("line {}: {}", row.line, error.what())};
      }
    }
    if (grid_.repeatedHeader > 0)
      notes.push_back(fmt::format(
          "Line {} repeats the header, so the rows below it count as more runs of the same curves.",
          grid_.repeatedHeader));
    if (!columns_.leftOut.empty())
      notes.push_back(fmt::format("Left out, since they are not a curve's times: {}.",
                                  fmt::join(columns_.leftOut, ", ")));
    const std::string_view label = grid_.header[columns_.size];
    return std::move(timings_).finish(std::string{label.empty() ? "Size" : label}, std::move(notes));
  }

 private:
  /// Sets the row's name and unit, as far as its other columns give them.
  void readNames(const Row& row) {
    prefix_.clear();
    rowUnit_ = unit_;
    for (const Column& column : columns_.all) {
      const std::string_view cell = row[column.index];
      if (column.role == Role::Unit) rowUnit_ = secondsPer(lowerCase(cell));
      if (column.role != Role::Name) continue;
      // A spreadsheet leaves the cells below a merged one empty.
      Column& named = names_[column.index];
      if (!cell.empty())
        named = looksNumeric(cell) ? Column{.name = fmt::format("{}={}", column.name, cell)} : columnOf(cell);
      if (column.flag) named.name = (cell == "0" ? "not " : "") + column.name;
      if (named.unit > 0) rowUnit_ = named.unit;
      if (!named.name.empty()) prefix_ += (prefix_.empty() ? "" : ", ") + named.name;
    }
  }

  [[nodiscard]] Timings::Sample sampleOf(const Row& row, const Column& column) const {
    const std::string_view cell = row[column.index];
    if (cell.empty() || isGap(cell))
      return {.reason = cell.empty() ? "" : fmt::format("the table says “{}”", cell)};
    const auto number = numbers_.read(cell);
    double unit = column.unit > 0 ? column.unit : rowUnit_;
    if (number && !number->second.empty()) unit = secondsPer(lowerCase(number->second));
    if (!number || (unit == 0 && !number->second.empty()))
      throw InputError{fmt::format("“{:.40}” under “{}” is not a time", cell, column.name)};
    if (unit == 0)
      throw MissingUnit{
          fmt::format("the column “{}” in line {} names no unit", column.name, grid_.header.line)};
    const double seconds = number->first * unit;
    if (seconds == 0) return {.reason = "the time is 0, so the timer was too coarse"};
    if (!(seconds > 1e-12 && seconds < 1e8))
      throw InputError{fmt::format("“{:.40}” under “{}” is out of range for a time", cell, column.name)};
    return {.seconds = seconds};
  }

  void add(const std::string& name, std::optional<Route> route, std::int64_t size, Timings::Sample sample) {
    if (sample.seconds == 0 && sample.reason.empty()) return;
    const std::string full = prefix_.empty() ? name
                             : timed_.size() == 1 || lowerCase(name) == "time"
                                 ? prefix_
                                 : fmt::format("{}: {}", prefix_, name);
    auto known = numbered_.find(full);
    if (known == numbered_.end()) known = numbered_.emplace(full, timings_.series(full, route)).first;
    sample.size = size;
    timings_.add(known->second, std::move(sample));
  }

  /// Adds the kernel's curve, and returns the sum of the parts. Copies that name no direction leave it
  /// without phases.
  Timings::Sample readParts(const Row& row, std::int64_t size) {
    Timings::Sample sum;
    bool directed = true;
    for (const Column& column : columns_.all) {
      if (column.role != Role::Part) continue;
      Timings::Sample part = sampleOf(row, column);
      sum.seconds += part.seconds;
      if (!looksNumeric(row[column.index])) sum.reason = fmt::format("“{}” is missing", column.name);
      directed = directed && column.phase;
      if (column.phase) sum.phases[*column.phase] = part.phases[*column.phase] = part.seconds;
      if (column.phase == Phase::Compute && part.seconds > 0)
        add(column.name, Route::GpuResident, size, std::move(part));
    }
    if (!directed || sum.seconds == sum.phases[Phase::Compute]) sum.phases = {};
    return sum;
  }

  void readRow(const Row& row) {
    if (row[columns_.size].empty()) throw InputError{"it has no size"};
    const auto size = numbers_.size(row[columns_.size]);
    readNames(row);
    Timings::Sample parts = readParts(row, size);
    for (const Column& column : columns_.all) {
      if (column.role != Role::Time) continue;
      Timings::Sample sample = sampleOf(row, column);
      const bool total = column.index == columns_.total && parts.seconds > 0;
      if (total && sample.seconds > 0 && sample.seconds < parts.seconds / 2) {
        throw InputError{fmt::format(
            "“{}” seems to be the GPU's total, but is far less than its parts; rename it if it is not",
            column.name)};
      }
      if (total && parts.phases != Phases{}) {
        sample.phases = parts.phases;
        sample.phases[Phase::Launch] = std::max(0.0, sample.seconds - parts.seconds);
      }
      add(column.name, total ? std::optional{Route::GpuCopies} : std::nullopt, size, std::move(sample));
    }
    if (columns_.total || parts.seconds == 0) return;
    if (!parts.reason.empty()) parts.seconds = 0;
    add("GPU with copies", Route::GpuCopies, size, std::move(parts));
  }

  const Grid& grid_;
  double unit_;
  Columns columns_;
  std::vector<std::size_t> timed_;
  Numbers numbers_;
  /// What each naming column said last.
  std::vector<Column> names_;
  std::string prefix_;
  double rowUnit_ = 0;
  std::map<std::string, std::size_t> numbered_;
  Timings timings_;
};

}  // namespace

Run fromTable(const Grid& grid, double unit) { return Table{grid, unit}.read(); }

}  // namespace breakeven::import
