#include <set>

#include "core/import/importers.hpp"
#include "core/import/numbers.hpp"
#include "core/import/timings.hpp"
#include "core/model/units.hpp"

namespace breakeven::import {
namespace {

enum class Role : std::uint8_t {
  Size,
  Time,
  /// Part of a GPU's time.
  Upload,
  Kernel,
  Download,
  /// It tells the series of a long table apart.
  Name,
  /// It gives each row's unit.
  Unit,
  Other,
};

struct Column {
  std::size_t index = 0;
  /// The heading without its unit.
  std::string name;
  std::vector<std::string> words;
  double unit = 0;
  Role role = Role::Other;

  [[nodiscard]] bool timed() const { return role >= Role::Time && role <= Role::Download; }
};

bool isGap(std::string_view cell) {
  static const std::set<std::string, std::less<>> words{"-",       "--",     "–",    "—",
                                                        "na",      "n/a",    "#n/a", "nan",
                                                        "none",    "null",   "oom",  "out of memory",
                                                        "timeout", "failed", "fail", "error",
                                                        "skipped", "x",      "dnf",  "inf"};
  return !looksNumeric(cell) && words.contains(lowerCase(cell));
}

Column columnOf(std::string_view heading, std::size_t index) {
  Column column{index, std::string{heading}, wordsOf(heading)};
  const std::string lower = lowerCase(heading);
  // In "GB/s" the unit divides; in "t / s" it does not.
  const bool rate = (lower.ends_with("/s") || lower.find("/s)") != std::string::npos ||
                     lower.find("/s]") != std::string::npos) &&
                    !lower.starts_with("t/") && !lower.starts_with("time/");
  for (auto word = column.words.rbegin();
       word != column.words.rend() && column.unit == 0 && !rate && !hasWord(column.words, {"per"}); ++word) {
    column.unit = secondsPer(*word);
    if (column.unit == 0 || word != column.words.rbegin()) continue;
    column.name.resize(lower.rfind(*word));
    if (column.name.ends_with(" in ")) column.name.resize(column.name.size() - 3);
    column.name.resize(column.name.find_last_not_of(" ([_/,-") + 1);
  }
  if (column.name.empty()) column.name = column.unit > 0 ? "time" : fmt::format("column {}", index + 1);
  if (rate) column.words.emplace_back("rate");
  return column;
}

Role phaseRole(const Column& column) {
  const auto& words = column.words;
  const std::string joined = fmt::format("{}", fmt::join(words, ""));
  const auto spells = [&](std::string_view part) { return joined.find(part) != std::string::npos; };
  if (spells("h2d") || spells("htod") || spells("hosttodev") || spells("upload") || spells("copyin") ||
      spells("togpu"))
    return Role::Upload;
  if (spells("d2h") || spells("dtoh") || spells("tohost") || spells("download") || spells("copyout") ||
      spells("copyback") || spells("fromgpu"))
    return Role::Download;
  return hasWord(words, {"kernel", "compute"}) && !hasWord(words, {"cpu"}) ? Role::Kernel : Role::Time;
}

class Table {
 public:
  Table(const Grid& grid, double unit) : grid_{grid}, unit_{unit} {
    for (const Row& row : grid.rows) {
      if (row.cells.size() > grid.header.cells.size()) {
        throw InputError{fmt::format("line {} has {} cells, but the header in line {} has {}{}", row.line,
                                     row.cells.size(), grid.header.line, grid.header.cells.size(),
                                     grid.separator == ',' ? "; a number with a comma needs quotes" : "")};
      }
    }
    for (std::size_t i = 0; i < grid.header.cells.size(); ++i)
      columns_.push_back(columnOf(grid.header[i], i));
    assignRoles();
    joinPhases();
  }

  Run read() && {
    std::vector<std::size_t> timeColumns;
    for (const auto& column : columns_) {
      if (column.timed()) timeColumns.push_back(column.index);
    }
    const Numbers numbers{grid_, timeColumns, size_};
    for (const Row& row : grid_.rows) {
      // Runs that were appended to one file repeat the header.
      if (row.cells == grid_.header.cells) continue;
      try {
        readRow(row, numbers);
      } catch (const MissingUnit&) {
        throw;
      } catch (const InputError& error) {
        throw InputError{fmt::format("line {}: {}", row.line, error.what())};
      }
    }
    std::vector<std::string> notes;
    if (!leftOut_.empty())
      notes.push_back(fmt::format("Left out, since they are not times: {}.", fmt::join(leftOut_, ", ")));
    return std::move(timings_).finish(std::string{grid_.header[size_].empty() ? "Size" : grid_.header[size_]},
                                      std::move(notes));
  }

 private:
  /// How many of a column's cells are numbers, and how many are other text.
  [[nodiscard]] std::pair<int, int> census(const Column& column) const {
    std::pair<int, int> counts;
    for (const Row& row : grid_.rows) {
      const std::string_view cell = row[column.index];
      if (!cell.empty() && !isGap(cell)) ++(looksNumeric(cell) ? counts.first : counts.second);
    }
    return counts;
  }

  /// Whether a column has few enough values to name series by, and more than one.
  [[nodiscard]] bool splitsSeries(const Column& column) const {
    std::map<std::string_view, std::string_view> bySize;
    return std::ranges::any_of(grid_.rows, [&](const Row& row) {
      return row.cells != grid_.header.cells &&
             bySize.try_emplace(row[size_], row[column.index]).first->second != row[column.index];
    });
  }

  void assignRoles() {
    std::vector<Column*> numeric;
    for (Column& column : columns_) {
      const auto [numbers, texts] = census(column);
      if (numbers >= std::max(texts, 1) || (texts == 0 && column.unit > 0)) numeric.push_back(&column);
      if (numbers < texts) column.role = hasWord(column.words, {"unit", "units"}) ? Role::Unit : Role::Name;
    }
    const auto counts = [](const Column* column) {
      return hasWord(column->words,
                     {"run", "trial", "rep", "repeat", "repetition", "iteration", "sample", "index", "id"}) ||
             column->words.empty();
    };
    const auto sized = [](const Column* column) {
      return column->unit == 0 && !hasWord(column->words, {"block", "tile", "grid", "threads"}) &&
             hasWord(column->words, {"n", "size", "sizes", "elements", "length", "bytes", "dim", "dimension",
                                     "width", "batch"});
    };
    auto size = std::ranges::find_if(numeric, sized);
    if (size == numeric.end())
      size = std::ranges::find_if(numeric,
                                  [&](const Column* column) { return column->unit == 0 && !counts(column); });
    if (size == numeric.end())
      throw InputError{
          fmt::format("line {}: no column holds sizes; name one “size” or “n”", grid_.header.line)};
    (*size)->role = Role::Size;
    size_ = (*size)->index;
    numeric.erase(size);

    const bool anyUnit = std::ranges::any_of(numeric, [](const Column* column) { return column->unit > 0; });
    for (Column* column : numeric) {
      const auto& words = column->words;
      const bool derived = hasWord(
          words, {"speedup", "speed",     "ratio",      "rate",     "gflops",     "tflops",    "flops",
                  "gbps",    "bandwidth", "throughput", "error",    "err",        "std",       "stddev",
                  "stdev",   "sd",        "variance",   "checksum", "efficiency", "occupancy", "per"});
      const bool named =
          hasWord(words, {"time", "elapsed", "duration", "runtime", "total", "median", "mean"}) ||
          phaseRole(*column) != Role::Time;
      const bool setting = !named && column->unit == 0 &&
                           (sized(column) || hasWord(words, {"block", "blocks", "grid", "tile"}) ||
                            words == std::vector<std::string>{"threads"});
      if (!derived && !setting &&
          (column->unit > 0 || named || (!counts(column) && (!anyUnit || routeNamed(column->name))))) {
        column->role = phaseRole(*column);
      } else if (!derived && !counts(column)) {
        column->role = Role::Name;
      }
    }
    const auto times = std::ranges::count_if(columns_, &Column::timed);
    if (times == 0) throw InputError{fmt::format("line {}: no column holds times", grid_.header.line)};
    for (Column& column : columns_) {
      // The one text column of a table with one time names that time, even if it never changes.
      const bool names = times == 1 && routeNamed(grid_.rows.front()[column.index]);
      if (column.role == Role::Name && !names && !splitsSeries(column)) column.role = Role::Other;
      if (column.role == Role::Other && census(column) != std::pair{0, 0})
        leftOut_.push_back("“" + column.name + "”");
      for (const Column& earlier : std::span{columns_}.first(column.index)) {
        if (column.timed() && earlier.timed() && lowerCase(column.name) == lowerCase(earlier.name))
          throw InputError{
              fmt::format("line {}: two columns are named “{}”", grid_.header.line, column.name)};
      }
    }
  }

  /// Upload, kernel and download are the phases of the GPU's time if there is one set of them. Else each is a
  /// series.
  void joinPhases() {
    const auto count = [&](Role role) { return std::ranges::count(columns_, role, &Column::role); };
    phased_ = count(Role::Kernel) == 1 && count(Role::Upload) <= 1 && count(Role::Download) <= 1 &&
              count(Role::Upload) + count(Role::Download) > 0;
    std::vector<const Column*> totals;
    for (Column& column : columns_) {
      if (column.timed() && !phased_) column.role = Role::Time;
      const auto route = routeNamed(column.name);
      const bool gpuTotal = route ? *route == Route::GpuCopies : hasWord(column.words, {"total", "time"});
      if (column.role == Role::Time && gpuTotal) totals.push_back(&column);
    }
    if (phased_ && totals.size() == 1) total_ = totals.front();
  }

  [[nodiscard]] Timings::Sample sampleOf(const Row& row, const Column& column, const Numbers& numbers) const {
    const std::string_view cell = row[column.index];
    if (cell.empty() || isGap(cell))
      return {.reason = cell.empty() ? "" : fmt::format("the table says “{}”", cell)};
    const auto number = numbers.read(cell);
    double unit = column.unit > 0 ? column.unit : unit_;
    for (const Column& other : columns_) {
      if (other.role == Role::Unit && column.unit == 0) unit = secondsPer(lowerCase(row[other.index]));
    }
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

  void add(const std::string& prefix, const std::string& name, std::optional<Route> route,
           Timings::Sample sample) {
    if (sample.seconds == 0 && sample.reason.empty()) return;
    const bool generic = lowerCase(name) == "time" || std::ranges::count_if(columns_, &Column::timed) == 1;
    const std::string full = prefix.empty() ? name : generic ? prefix : fmt::format("{}: {}", prefix, name);
    auto known = numbered_.find(full);
    if (known == numbered_.end()) known = numbered_.emplace(full, timings_.series(full, route)).first;
    timings_.add(known->second, std::move(sample));
  }

  void readRow(const Row& row, const Numbers& numbers) {
    if (row[size_].empty()) throw InputError{"it has no size"};
    const auto size = numbers.size(row[size_]);
    std::string prefix;
    Phases phases;
    for (const Column& column : columns_) {
      const std::string_view cell = row[column.index];
      if (column.role == Role::Name && !cell.empty()) {
        prefix += fmt::format("{}{}{}", prefix.empty() ? "" : ", ",
                              looksNumeric(cell) ? column.name + "=" : "", cell);
      }
      if (!column.timed() || column.role == Role::Time) continue;
      phases[column.role == Role::Upload   ? Phase::Upload
             : column.role == Role::Kernel ? Phase::Compute
                                           : Phase::Download] = sampleOf(row, column, numbers).seconds;
    }
    const double sum = phases[Phase::Upload] + phases[Phase::Compute] + phases[Phase::Download];
    for (const Column& column : columns_) {
      if (column.role != Role::Time && column.role != Role::Kernel) continue;
      Timings::Sample sample = sampleOf(row, column, numbers);
      sample.size = size;
      std::optional<Route> route;
      if (&column == total_ && sum > 0) {
        sample.phases = phases;
        sample.phases[Phase::Launch] = std::max(0.0, sample.seconds - sum);
        route = Route::GpuCopies;
      }
      if (column.role == Role::Kernel) {
        // Without a total, the phases add up to it, unless one is missing.
        const bool whole = std::ranges::none_of(columns_, [&](const Column& each) {
          return each.timed() && each.role != Role::Time && !looksNumeric(row[each.index]);
        });
        if (total_ == nullptr && sum > 0)
          add(prefix, "GPU with copies", Route::GpuCopies,
              {size, whole ? sum : 0, phases, whole ? "" : "a phase is missing"});
        sample.phases[Phase::Compute] = sample.seconds;
        route = Route::GpuResident;
        if (sample.seconds == 0 && sum == 0) continue;
      }
      add(prefix, column.name, route, std::move(sample));
    }
  }

  const Grid& grid_;
  double unit_;
  std::vector<Column> columns_;
  std::size_t size_ = 0;
  bool phased_ = false;
  const Column* total_ = nullptr;
  std::vector<std::string> leftOut_;
  std::map<std::string, std::size_t> numbered_;
  Timings timings_;
};

}  // namespace

Run fromTable(const Grid& grid, double unit) { return Table{grid, unit}.read(); }

}  // namespace breakeven::import
