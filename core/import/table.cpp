#include "core/base/units.hpp"
#include "core/import/census.hpp"
#include "core/import/importers.hpp"
#include "core/import/numbers.hpp"
#include "core/import/timings.hpp"

namespace breakeven::import {
namespace {

std::vector<std::size_t> timedOf(const Reading& reading) {
  std::vector<std::size_t> timed;
  for (const auto& column : reading.columns) {
    if (isTimed(column.role)) timed.push_back(column.index);
  }
  return timed;
}

/// Copies that name no direction have no phase.
std::optional<Phase> phaseOf(const Column& part) {
  if (part.role == Role::Upload) return Phase::Upload;
  if (part.role == Role::Kernel) return Phase::Compute;
  if (part.role == Role::Download) return Phase::Download;
  const std::string name = lowerCase(part.name);
  if (name.find("alloc") != std::string::npos) return Phase::Allocate;
  return name.find("free") == std::string::npos ? std::nullopt : std::optional{Phase::Free};
}

std::optional<Route> routeOf(const Column& column) {
  const auto named = routeNamed(column.name);
  switch (column.role) {
    case Role::Cpu:
      return named == Route::CpuParallel ? Route::CpuParallel : Route::CpuSingle;
    case Role::Kernel:
      return Route::GpuResident;
    case Role::Gpu:
    case Role::Total:
      return Route::GpuCopies;
    default:
      return column.answered ? std::optional{Route::Unnamed} : std::nullopt;
  }
}

/// "mesh{n}.txt" for "mesh1000.txt".
std::string patternOf(std::string_view cell) {
  const std::string_view number = onlyNumberIn(cell);
  const std::size_t at = cell.find(number);
  return fmt::format("{}{{n}}{}", cell.substr(0, at), cell.substr(at + number.size()));
}

bool patternsDiffer(const Grid& grid, const Column& sizes) {
  const auto differs = [&](const Row& row) {
    return !isSummary(row[sizes.index]) &&
           patternOf(row[sizes.index]) != patternOf(grid.rows.front()[sizes.index]);
  };
  return sizes.answered && std::ranges::any_of(grid.rows, differs);
}

class Table {
 public:
  Table(const Grid& grid, const Reading& reading, const Answers& answers)
      : grid_{grid},
        reading_{reading},
        columns_{reading.columns},
        answers_{answers},
        timed_{timedOf(reading)},
        numbers_{grid, timed_, reading.size},
        names_(columns_.size()),
        timings_{answers} {}

  Run read() && {
    for (const Column& column : columns_) {
      timings_.knowName(column.heading);
      timings_.knowName(column.name);
    }
    int summary = 0;
    for (const Row& row : grid_.rows) {
      try {
        if (!isSummaryRow(row)) {
          readRow(row);
        } else if (summary == 0) {
          summary = row.line;
        }
      } catch (const Doubt&) {
        throw;
      } catch (const InputError& error) {
        throw InputError{fmt::format("line {}: {}", row.line, error.what())};
      }
    }
    std::vector<std::string> notes = grid_.notes;
    if (summary > 0) notes.push_back(fmt::format("Summary rows, such as line {}, are left out.", summary));
    if (!work_.empty())
      notes.push_back(fmt::format("The file gives rates, so each time is that of 1 {} of work.", work_));
    notes.insert(notes.end(), reading_.notes.begin(), reading_.notes.end());
    std::string label{grid_.header[reading_.size].empty() ? "Size" : grid_.header[reading_.size]};
    if (numbers_.countsElements()) {
      notes.push_back(fmt::format("Each shape under “{}” counts by the product of its sides.", label));
      label = "elements";
    }
    Run run = std::move(timings_).finish(label, std::move(notes));
    run.timedWork = work_;
    return run;
  }

 private:
  /// A group that is called "total" at several sizes is a curve.
  [[nodiscard]] bool isSummaryRow(const Row& row) {
    if (isSummary(row[reading_.size])) return true;
    return std::ranges::any_of(columns_, [&](const Column& column) {
      const std::string_view cell = row[column.index];
      if (column.role != Role::Group || !isSummary(cell)) return false;
      const auto [known, isNew] = lone_.try_emplace(cell);
      const auto atOtherSize = [&](const Row& each) {
        return each[column.index] == cell && each[reading_.size] != row[reading_.size];
      };
      if (isNew) known->second = std::ranges::none_of(grid_.rows, atOtherSize);
      return known->second;
    });
  }

  /// Takes what the row's other columns say about its times.
  void readContext(const Row& row) {
    prefix_.clear();
    unit_ = answers_.unit;
    calls_ = 1;
    failure_.clear();
    for (const Column& column : columns_) {
      const std::string_view cell = row[column.index];
      if (column.role == Role::Unit) unit_ = unitNamed(cell);
      if (column.role == Role::Calls) calls_ = static_cast<double>(numbers_.size(cell));
      if (column.role == Role::Check && passed(cell) == false)
        failure_ = fmt::format("“{}” says “{}”", column.name, cell);
      if (column.role == Role::Group) readGroup(column, cell);
    }
  }

  void readGroup(const Column& column, std::string_view cell) {
    // A spreadsheet leaves the cells below a merged one empty.
    Heading& named = names_[column.index];
    if (!cell.empty())
      named = looksNumeric(cell) ? Heading{fmt::format("{}={}", column.name, cell)}
                                 : headingOf(cell.substr(0, cell.find_last_not_of(':') + 1));
    if (column.flag) named.name = (cell == "0" ? "not " : "") + column.name;
    if (named.unit.known()) unit_ = named.unit;
    addToName(named.name);
  }

  void addToName(std::string_view part) {
    if (!part.empty()) prefix_.append(prefix_.empty() ? "" : ", ").append(part);
  }

  /// Where the size is a number within a text, such as a command, other texts around it make other curves.
  std::int64_t readSize(std::string_view cell) {
    if (cell.empty()) throw InputError{"it has no size"};
    const std::string_view number = onlyNumberIn(cell);
    if (looksNumeric(cell) || number.empty() || !columns_[reading_.size].answered)
      return numbers_.size(withoutRemark(cell));
    if (patternsDiffer_) addToName(patternOf(cell));
    return numbers_.size(number);
  }

  Timings::Sample sampleOf(const Row& row, const Column& column) {
    const std::string_view cell = row[column.index];
    if (cell.empty()) return {};
    if (isGap(cell)) return {.reason = fmt::format("the table says “{}”", cell), .status = statusOfGap(cell)};
    // In a wide table, the CPU's result is what the others are checked against.
    if (!failure_.empty() && (column.role != Role::Cpu || timed_.size() == 1))
      return {.reason = failure_, .status = Status::WrongResult};
    const auto number = numbers_.read(withoutRemark(cell));
    const bool ownUnit = number && !number->second.empty();
    const Unit unit = ownUnit               ? unitNamed(stripped(number->second))
                      : column.unit.known() ? column.unit
                                            : unit_;
    if (!number || (ownUnit && !unit.known())) {
      throw Doubt{fmt::format("line {}: “{:.40}” under “{}” is not a time", row.line, cell, column.name),
                  optionFor(column.heading, Role::Ignore) + " to leave the column out"};
    }
    if (!unit.known()) throw Doubt{fmt::format("“{}” in line {} has no unit", cell, row.line), kUnitOptions};
    if (std::exchange(anyTime_, true) && unit.work != work_)
      throw InputError{"times and rates cannot share a chart"};
    work_ = unit.work;
    if (number->first == 0) return {.reason = "the time is 0, so the timer was too coarse"};
    const double seconds = unit.secondsOf(number->first) / calls_;
    if (!(seconds > 1e-12 && seconds < 1e8))
      throw InputError{fmt::format("“{:.40}” under “{}” is out of range for a time", cell, column.name)};
    return {.seconds = seconds};
  }

  void add(const std::string& name, std::optional<Route> route, Timings::Sample sample) {
    if (sample.seconds == 0 && sample.reason.empty()) return;
    const bool byRow = !prefix_.empty() && (timed_.size() == 1 || lowerCase(name) == "time");
    const std::string full = byRow ? prefix_ : prefix_.empty() ? name : fmt::format("{}: {}", prefix_, name);
    auto known = numbered_.find(full);
    if (known == numbered_.end()) {
      const auto ofRow = routeNamed(prefix_);
      const bool rowIsCpu = ofRow && !onGpu(*ofRow);
      if (ofRow && (!route || (byRow && rowIsCpu))) route = ofRow;
      known = numbered_.emplace(full, timings_.series(full, route.value_or(Route::Unnamed))).first;
    }
    sample.size = size_;
    timings_.add(known->second, std::move(sample));
  }

  /// The sum of the parts. Beside another curve, a lone set's kernel is a curve too.
  Timings::Sample readParts(const Row& row, const PartSet& set) {
    const bool hasRival = timed_.size() > set.parts.size() + (set.total ? 1 : 0) || !prefix_.empty();
    Timings::Sample sum;
    bool directed = true;
    for (const std::size_t index : set.parts) {
      const Column& column = columns_[index];
      Timings::Sample part = sampleOf(row, column);
      sum.seconds += part.seconds;
      if (!looksNumeric(row[index]) || isGap(row[index]))
        sum.reason = fmt::format("“{}” is missing", column.name);
      const auto phase = phaseOf(column);
      directed = directed && phase;
      if (phase) part.phases[*phase] = part.seconds;
      if (phase) sum.phases[*phase] += part.seconds;
      if (column.role == Role::Kernel && part.seconds > 0 && hasRival && reading_.sets.size() == 1)
        add(column.name, Route::GpuResident, std::move(part));
    }
    if (!directed || sum.seconds == sum.phases[Phase::Compute]) sum.phases = {};
    return sum;
  }

  void readSet(const Row& row, const PartSet& set) {
    Timings::Sample parts = readParts(row, set);
    if (!set.total) {
      if (!failure_.empty())
        return add(nameOf(set), Route::GpuCopies, {.reason = failure_, .status = Status::WrongResult});
      if (parts.seconds == 0) return;
      if (!parts.reason.empty()) parts.seconds = 0;
      return add(nameOf(set), Route::GpuCopies, std::move(parts));
    }
    const Column& column = columns_[*set.total];
    Timings::Sample total = sampleOf(row, column);
    if (total.seconds > 0 && total.seconds < parts.seconds / 2) {
      throw Doubt{fmt::format("line {}: “{}” seems to be the GPU's total, but is far less than its parts",
                              row.line, column.name),
                  optionFor(column.heading, Role::Gpu) + " if it is a curve of its own"};
    }
    if (parts.phases != Phases{}) {
      total.phases = parts.phases;
      total.phases[Phase::Launch] = std::max(0.0, total.seconds - parts.seconds);
    }
    // A row without parts, such as the CPU's in a long table, does not say whose total it has.
    const bool ofGpu = parts.seconds > 0 || prefix_.empty();
    add(column.name, ofGpu ? std::optional{Route::GpuCopies} : std::nullopt, std::move(total));
  }

  static std::string nameOf(const PartSet& set) {
    return set.distinction.empty() ? "GPU with copies" : fmt::format("GPU {} with copies", set.distinction);
  }

  [[nodiscard]] bool isInSet(std::size_t index) const {
    return std::ranges::any_of(reading_.sets, [&](const PartSet& set) {
      return set.total == index || std::ranges::count(set.parts, index) > 0;
    });
  }

  void readRow(const Row& row) {
    readContext(row);
    size_ = readSize(row[reading_.size]);
    for (const PartSet& set : reading_.sets) readSet(row, set);
    for (const std::size_t index : timed_) {
      if (!isInSet(index)) add(columns_[index].name, routes_[index], sampleOf(row, columns_[index]));
    }
  }

  [[nodiscard]] std::vector<std::optional<Route>> routesOfColumns() const {
    std::vector<std::optional<Route>> routes(columns_.size());
    std::ranges::transform(columns_, routes.begin(), routeOf);
    return routes;
  }

  const Grid& grid_;
  const Reading& reading_;
  const std::vector<Column>& columns_;
  const Answers& answers_;
  std::vector<std::size_t> timed_;
  std::vector<std::optional<Route>> routes_ = routesOfColumns();
  bool patternsDiffer_ = patternsDiffer(grid_, columns_[reading_.size]);
  Numbers numbers_;
  /// What each group's column said last.
  std::vector<Heading> names_;
  std::map<std::string_view, bool> lone_;
  std::map<std::string, std::size_t> numbered_;
  /// What the rates count, if the table has rates.
  std::string work_;
  bool anyTime_ = false;
  Timings timings_;

  // Of the row that is being read.
  std::int64_t size_ = 0;
  std::string prefix_;
  Unit unit_;
  double calls_ = 1;
  std::string failure_;
};

}  // namespace

Run fromTable(const Grid& grid, const Answers& answers) {
  const Reading reading = readingOf(grid, answers);
  if (reading.doubt) throw Doubt{*reading.doubt};
  return Table{grid, reading, answers}.read();
}

}  // namespace breakeven::import
