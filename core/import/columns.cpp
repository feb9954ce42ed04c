#include "core/import/columns.hpp"

#include <set>

#include "core/import/timings.hpp"
#include "core/model/units.hpp"

namespace breakeven::import {
namespace {

/// "GPU run 2" is one more sample of "GPU".
bool dropRunNumber(Column& column) {
  const auto& words = column.words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string stem = words[i].substr(0, words[i].find_last_not_of("0123456789") + 1);
    const bool numbered = stem != words[i] || (i + 1 < words.size() && looksNumeric(words[i + 1]));
    if (!numbered || !hasWord({&stem, 1}, {"run", "trial", "try", "rep", "attempt"})) continue;
    column.name.resize(std::min(lowerCase(column.name).rfind(stem), column.name.size()));
    column.name.resize(column.name.find_last_not_of(" _-(") + 1);
    if (column.name.empty()) column.name = "time";
    column.words = wordsOf(column.name);
    return true;
  }
  return false;
}

void findPart(Column& column) {
  const std::string joined = fmt::format("{}", fmt::join(column.words, ""));
  const auto spells = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return joined.find(part) != std::string::npos; });
  };
  if (hasWord(column.words, {"cpu", "with", "without", "total", "including", "incl", "no"})) return;
  if (spells({"kernel", "compute"})) column.phase = Phase::Compute;
  if (spells({"alloc"})) column.phase = Phase::Allocate;
  if (spells({"free"})) column.phase = Phase::Free;
  if (spells({"h2d", "htod", "hosttodev", "upload", "copyin", "togpu"})) column.phase = Phase::Upload;
  if (spells({"d2h", "dtoh", "tohost", "download", "copyout", "copyback", "fromgpu"}))
    column.phase = Phase::Download;
  if (column.phase || spells({"transfer", "memcpy", "copy", "copies"})) column.role = Role::Part;
}

bool isCounter(const Column* column) {
  return column->words.empty() ||
         hasWord(column->words,
                 {"run", "trial", "rep", "repeat", "repetition", "iteration", "iterations", "sample", "index",
                  "id", "timestamp", "date", "note", "notes", "comment", "comments"});
}

bool isSize(const Column* column) {
  return column->unit == 0 && !hasWord(column->words, {"block", "tile", "grid", "threads"}) &&
         hasWord(column->words,
                 {"n", "size", "sizes", "elements", "length", "bytes", "dim", "dimension", "width", "batch"});
}

class Survey {
 public:
  explicit Survey(const Grid& grid) : grid_{grid} {
    for (std::size_t i = 0; i < grid.header.cells.size(); ++i)
      found_.all.push_back(columnOf(grid.header[i], i));
  }

  Columns take() && {
    std::vector<Column*> numeric;
    for (Column& column : found_.all) {
      const auto [numbers, texts] = census(column);
      if (numbers >= std::max(texts, 1) || (texts == 0 && column.unit > 0)) numeric.push_back(&column);
      if (numbers < texts && !isCounter(&column))
        column.role = hasWord(column.words, {"unit", "units"}) ? Role::Unit : Role::Name;
    }
    findSize(numeric);
    findTimes(numeric);
    findNames();
    joinParts();
    return std::move(found_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError{fmt::format("line {}: {}", grid_.header.line, cause)};
  }

  /// How many of a column's cells are numbers, and how many are other text.
  [[nodiscard]] std::pair<int, int> census(const Column& column) const {
    std::pair<int, int> counts;
    for (const Row& row : grid_.rows) {
      const std::string_view cell = row[column.index];
      if (!cell.empty() && !isGap(cell)) ++(looksNumeric(cell) ? counts.first : counts.second);
    }
    return counts;
  }

  void findSize(std::vector<Column*>& numeric) {
    auto size = std::ranges::find_if(numeric, isSize);
    if (size == numeric.end())
      size = std::ranges::find_if(
          numeric, [](const Column* column) { return column->unit == 0 && !isCounter(column); });
    if (size == numeric.end()) refuse("no column holds sizes; name one “size” or “n”");
    Column& column = **size;
    numeric.erase(size);
    if (std::ranges::count(numeric, column.words, &Column::words) > 0)
      refuse(fmt::format("two columns are named “{}”; put tables that stand side by side into one",
                         column.name));
    column.role = Role::Size;
    found_.size = column.index;
  }

  void findTimes(const std::vector<Column*>& numeric) {
    const auto any = [&](const auto& test) { return std::ranges::any_of(numeric, test); };
    const bool anyUnit = any([](const Column* column) { return column->unit > 0; });
    const bool anyAverage = any(
        [](const Column* column) { return hasWord(column->words, {"avg", "average", "mean", "median"}); });
    for (Column* column : numeric) {
      const bool repeated = dropRunNumber(*column);
      const auto& words = column->words;
      const bool derived =
          hasWord(words,
                  {"speedup",    "speed",     "ratio",      "rate",     "gflops",     "tflops",    "flops",
                   "gbps",       "bandwidth", "throughput", "error",    "err",        "std",       "stddev",
                   "stdev",      "sd",        "variance",   "checksum", "efficiency", "occupancy", "per",
                   "difference", "diff",      "delta",      "saved",    "cycles",     "timestamp"}) ||
          (anyAverage && hasWord(words, {"min", "max", "minimum", "maximum", "best", "worst"}));
      if (derived) continue;
      column->role = Role::Time;
      findPart(*column);
      column->flag = column->unit == 0 && anyUnit && std::ranges::all_of(grid_.rows, [&](const Row& row) {
                       return row[column->index] == "0" || row[column->index] == "1";
                     });
      const bool named = column->role == Role::Part || hasWord(words, {"time", "elapsed", "duration",
                                                                       "runtime", "total", "median", "mean"});
      const bool setting = isSize(column) || hasWord(words, {"block", "blocks", "grid", "tile"}) ||
                           words == std::vector<std::string>{"threads"};
      const bool timed = column->unit > 0 || named ||
                         (!setting && !isCounter(column) && (!anyUnit || routeNamed(column->name)));
      if (!timed || column->flag) column->role = isCounter(column) ? Role::Other : Role::Name;
      for (const Column& earlier : std::span{found_.all}.first(column->index)) {
        if (column->timed() && earlier.timed() && !repeated &&
            lowerCase(column->name) == lowerCase(earlier.name))
          refuse(fmt::format("two columns are named “{}”", column->name));
      }
    }
    if (std::ranges::none_of(found_.all, &Column::timed)) refuse("no column holds times");
  }

  /// Whether two rows of one size differ in this column.
  [[nodiscard]] bool splitsCurves(const Column& column) const {
    std::map<std::string_view, std::string_view> bySize;
    return std::ranges::any_of(grid_.rows, [&](const Row& row) {
      return bySize.try_emplace(row[found_.size], row[column.index]).first->second != row[column.index];
    });
  }

  void findNames() {
    const auto times = std::ranges::count_if(found_.all, &Column::timed);
    for (Column& column : found_.all) {
      // The text column of a table with one time names that time, even if no size comes twice.
      const bool names = times == 1 && (column.flag || routeNamed(grid_.rows.front()[column.index]));
      if (column.role == Role::Name && !names && !splitsCurves(column)) column.role = Role::Other;
      if (column.role == Role::Other && census(column) != std::pair{0, 0})
        found_.leftOut.push_back("“" + column.name + "”");
    }
  }

  /// The parts make up the GPU's time if there is one set of them, with a kernel. Else each is a curve.
  void joinParts() {
    std::multiset<std::optional<Phase>> parts;
    std::vector<std::size_t> totals;
    for (const Column& column : found_.all) {
      if (column.role == Role::Part) parts.insert(column.phase);
      const auto route = routeNamed(column.name);
      const bool named = hasWord(column.words, {"total"});
      if (column.role != Role::Time ||
          (route ? !onGpu(*route) : !named && column.words != std::vector<std::string>{"time"}))
        continue;
      totals.insert(named ? totals.begin() : totals.end(), column.index);
    }
    const bool oneSet = parts.contains(Phase::Compute) && std::ranges::adjacent_find(parts) == parts.end();
    const bool hasTotal = !totals.empty() && (hasWord(found_.all[totals.front()].words, {"total"}) ||
                                              (totals.size() == 1 && parts.size() > 1));
    if (oneSet && hasTotal) found_.total = totals.front();
    if (oneSet && (hasTotal || parts.size() > 1)) return;
    for (Column& column : found_.all) column.role = column.timed() ? Role::Time : column.role;
  }

  const Grid& grid_;
  Columns found_;
};

}  // namespace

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
  const auto& words = column.words;
  // In "GB/s" the unit divides; in "time/s" it does not.
  const auto slash = lower.rfind("/s");
  const bool rate = hasWord(words, {"per"}) ||
                    (slash != std::string::npos && words.back() == "s" && words.size() > 1 &&
                     !hasWord({&words[words.size() - 2], 1},
                              {"t", "time", "cpu", "gpu", "duration", "runtime", "kernel", "total"}));
  for (auto word = words.rbegin(); word != words.rend() && column.unit == 0 && !rate; ++word) {
    // Outside brackets, "min" is a minimum.
    const bool minutes =
        *word == "min" && word == words.rbegin() && (lower.ends_with("(min)") || lower.ends_with("[min]"));
    column.unit = minutes ? 60 : secondsPer(*word);
    if (column.unit == 0 || word != words.rbegin()) continue;
    column.name.resize(lower.rfind(*word));
    if (column.name.ends_with(" in ")) column.name.resize(column.name.size() - 3);
    column.name.resize(column.name.find_last_not_of(" ([_/,-") + 1);
  }
  if (column.name.empty()) column.name = column.unit > 0 ? "time" : fmt::format("column {}", index + 1);
  if (column.unit > 0) column.words = wordsOf(column.name);
  if (rate) column.words.emplace_back("rate");
  return column;
}

Columns columnsOf(const Grid& grid) { return Survey{grid}.take(); }

}  // namespace breakeven::import
