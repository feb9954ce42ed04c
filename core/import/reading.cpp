#include "core/import/reading.hpp"

#include "core/import/census.hpp"
#include "core/import/part_sets.hpp"

namespace breakeven::import {
namespace {

class Survey {
 public:
  Survey(const Grid& grid, const Answers& answers) : grid_{grid}, answers_{answers} {
    for (std::size_t i = 0; i < grid.header.cells.size(); ++i) {
      const std::string unnamed = fmt::format("column {}", i + 1);
      Column column{headingOf(grid.header[i]), i,
                    grid.header[i].empty() ? unnamed : std::string{grid.header[i]}};
      if (column.name.empty()) column.name = unnamed;
      auto role = answers.roleOf(column.heading);
      if (!role) role = answers.roleOf(column.name);
      column.answered = role.has_value();
      column.role = role.value_or(Role::Ignore);
      columns_.push_back(std::move(column));
      census_.push_back(censusOf(grid, i));
    }
  }

  Reading take() && {
    findSize();
    findTimes();
    findOthers();
    checkNames();
    joinParts(reading_);
    checkUnits();
    noteLeftOut();
    return std::move(reading_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError{fmt::format("line {}: {}", grid_.header.line, cause)};
  }

  void doubt(const std::string& question, std::string options) {
    if (!reading_.doubt) reading_.doubt.emplace(question, std::move(options));
  }

  [[nodiscard]] const Census& census(const Column& column) const { return census_[column.index]; }
  [[nodiscard]] static bool isOpen(const Column& column) {
    return !column.answered && column.role == Role::Ignore;
  }
  [[nodiscard]] bool hasUnit(const Column& column) const {
    return column.unit.seconds > 0 || census(column).timeUnits;
  }

  [[nodiscard]] bool saysTime(const Column& column) const {
    return hasUnit(column) || namesTime(column.words) || partNamed(column.words) || routeNamed(column.name);
  }

  template <class Test>
  Column* first(const Test& test) {
    const auto found = std::ranges::find_if(columns_, test);
    return found == columns_.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool couldBeSize(const Column& column) const {
    return isOpen(column) && census(column).numeric() && !hasUnit(column) && !column.unit.known();
  }

  Column* namedSize() {
    const auto named = [&](const Column& column) { return couldBeSize(column) && namesSize(column.words); };
    Column* varying = first([&](const Column& column) { return named(column) && census(column).varies; });
    return varying != nullptr ? varying : first(named);
  }

  /// Sizes stand before the times, and are whole.
  Column* leadingSize() {
    Column* leading = first([&](const Column& column) {
      const bool constant = !census(column).varies && grid_.rows.size() > 1;
      return isOpen(column) && census(column).numeric() && !namesCounter(column.words) && !constant;
    });
    const bool fits = leading != nullptr && couldBeSize(*leading) && census(*leading).whole &&
                      !saysTime(*leading) && !namesDerived(leading->words) && !namesCalls(leading->words);
    if (!fits) return nullptr;
    reading_.notes.push_back(fmt::format("“{}” is taken for the size, since it comes first.", leading->name));
    return leading;
  }

  Column* doubtfulSize() {
    Column* guess = first([&](const Column& column) {
      const Census& cells = census(column);
      const bool counts = couldBeSize(column) && cells.whole && !saysTime(column);
      return isOpen(column) && cells.varies && (cells.numbered || counts);
    });
    if (guess != nullptr)
      doubt("no column is named as the size", optionFor(guess->heading, Role::Size) + ", if it holds them");
    return guess;
  }

  void findSize() {
    if (std::ranges::count(columns_, Role::Size, &Column::role) > 1)
      refuse("only one column can hold the sizes");
    Column* size = first([](const Column& column) { return column.role == Role::Size; });
    if (size == nullptr) size = namedSize();
    if (size == nullptr) size = leadingSize();
    if (size == nullptr) size = doubtfulSize();
    if (size == nullptr) refuse("no column holds sizes; add one named “size” or “n”");
    if (std::ranges::count(columns_, size->heading, &Column::heading) > 1)
      refuse(
          fmt::format("two columns are named “{}”; put tables that stand side by side into one", size->name));
    size->role = Role::Size;
    reading_.size = size->index;
  }

  [[nodiscard]] bool isDerived(const Column& column) const {
    const bool anyAverage = std::ranges::any_of(columns_, [](const Column& each) {
      return hasWord(each.words, {"avg", "average", "mean", "median"});
    });
    const bool extreme = hasWord(column.words, {"min", "max", "minimum", "maximum", "best", "worst"});
    const bool share = column.heading.find('%') != std::string::npos || census(column).factors;
    return namesDerived(column.words) || share || !column.unit.work.empty() || (anyAverage && extreme);
  }

  [[nodiscard]] static Role timeRoleOf(const Column& column) {
    if (const auto part = partNamed(column.words)) return *part;
    const auto route = routeNamed(column.name);
    return !route ? Role::Time : onGpu(*route) ? Role::Gpu : Role::Cpu;
  }

  void findTimes() {
    const bool anyUnit = first([&](const Column& column) { return hasUnit(column); }) != nullptr;
    for (Column& column : columns_) {
      const Census& cells = census(column);
      const bool hasNumbers = cells.numeric() || (cells.texts == 0 && column.unit.seconds > 0);
      if (!isOpen(column) || !hasNumbers || isDerived(column)) continue;
      column.flag = anyUnit && !hasUnit(column) && cells.binary;
      const bool setting = cells.whole && (namesSize(column.words) || namesSetting(column.words) ||
                                           namesCalls(column.words) || namesCheck(column.words));
      const bool counter = namesCounter(column.words) && !namesTime(column.words);
      if (!hasUnit(column) && (column.flag || setting || counter)) continue;
      if (!anyUnit || saysTime(column)) {
        column.role = timeRoleOf(column);
      } else if (!cells.whole && !cells.negative) {
        doubt(fmt::format("“{}” could be a curve's times, but names no unit", column.name),
              fmt::format("{}, or {} and --unit", optionFor(column.heading, Role::Ignore),
                          optionFor(column.heading, Role::Time)));
      }
    }
    if (timedCount() == 0) findRates();
    if (timedCount() == 0) refuse("no column holds times");
  }

  /// Rates count only in a table without times, and only those in one unit.
  void findRates() {
    const Column* rate =
        first([](const Column& column) { return isOpen(column) && !column.unit.work.empty(); });
    for (Column& column : columns_) {
      if (rate == nullptr || !isOpen(column) || column.unit != rate->unit) continue;
      const Role role = timeRoleOf(column);
      column.role = isPart(role) ? Role::Time : role;
    }
  }

  [[nodiscard]] std::ptrdiff_t timedCount() const {
    return std::ranges::count_if(columns_, isTimed, &Column::role);
  }

  /// Whether two rows that agree in the size and in the groups so far differ in this column.
  [[nodiscard]] bool splitsCurves(const Column& column) const {
    std::map<std::string, std::string_view> known;
    std::vector<std::size_t> keys{reading_.size};
    for (const Column& each : columns_) {
      if (each.role == Role::Group) keys.push_back(each.index);
    }
    return std::ranges::any_of(grid_.rows, [&](const Row& row) {
      std::string key;
      for (const std::size_t index : keys) key.append(row[index]).push_back('\n');
      return known.try_emplace(std::move(key), row[column.index]).first->second != row[column.index];
    });
  }

  [[nodiscard]] bool namesCurves(const Column& column) const {
    const Census& cells = census(column);
    // Beside a single time, such a column names that time even if no size comes twice.
    const bool saysWhose = column.flag || (cells.texts > 0 && cells.namesProcessor);
    const bool grouped = std::ranges::count(columns_, Role::Group, &Column::role) > 0;
    if (timedCount() == 1 && saysWhose && (cells.varies || !grouped)) return true;
    return cells.varies && (cells.texts > 0 || cells.whole) && splitsCurves(column);
  }

  void findOthers() {
    // Text names curves before numbers do.
    for (const bool numeric : {false, true}) {
      for (Column& column : columns_) {
        if (isOpen(column) && census(column).numeric() == numeric) column.role = otherRoleOf(column);
      }
    }
  }

  Role otherRoleOf(const Column& column) {
    const Census& cells = census(column);
    if (cells.texts > 0 && hasWord(column.words, {"unit", "units"})) return Role::Unit;
    if (cells.checks && namesCheck(column.words)) return Role::Check;
    const bool unheadedLabels = column.words.empty() && !cells.numeric();
    if ((namesCounter(column.words) && !unheadedLabels) ||
        (cells.numeric() && isDerived(column) && !namesSetting(column.words)))
      return Role::Ignore;
    const Column* time = first([](const Column& each) { return isTimed(each.role); });
    if (namesCalls(column.words) && cells.numeric() && timedCount() == 1 && hasWord(time->words, {"total"})) {
      doubt(fmt::format("“{}” could be the time of all “{}” together", time->heading, column.name),
            fmt::format("{} to divide by them, or {}", optionFor(column.heading, Role::Calls),
                        optionFor(column.heading, Role::Ignore)));
      return Role::Calls;
    }
    return namesCurves(column) ? Role::Group : Role::Ignore;
  }

  void checkNames() const {
    for (const Column& column : columns_) {
      for (const Column& earlier : std::span{columns_}.first(column.index)) {
        const bool same = lowerCase(column.name) == lowerCase(earlier.name) && !column.repeated;
        if (same && isTimed(column.role) && isTimed(earlier.role))
          refuse(fmt::format("two columns are named “{}”", column.name));
      }
    }
  }

  void checkUnits() {
    const bool rowsName =
        first([&](const Column& column) {
          return column.role == Role::Unit || (column.role == Role::Group && census(column).namesUnits);
        }) != nullptr;
    for (const Column& column : columns_) {
      const bool lacking = !hasUnit(column) && !column.unit.known() && census(column).numbers > 0;
      if (isTimed(column.role) && lacking && !rowsName && !answers_.unit.known())
        doubt(fmt::format("the column “{}” in line {} names no unit", column.name, grid_.header.line),
              kUnitOptions);
    }
  }

  void noteLeftOut() {
    std::vector<std::string> names;
    for (const Column& column : columns_) {
      const bool empty = census(column).numbers + census(column).texts == 0;
      const bool ofLog = grid_.ofLog && column.heading == "title";
      if (column.role == Role::Ignore && !empty && !ofLog) names.push_back("“" + column.heading + "”");
      if (column.role == Role::Calls)
        reading_.notes.push_back(fmt::format("The times are divided by “{}”.", column.name));
    }
    if (!names.empty()) reading_.notes.push_back(fmt::format("Left out: {}.", fmt::join(names, ", ")));
  }

  const Grid& grid_;
  const Answers& answers_;
  Reading reading_;
  std::vector<Column>& columns_ = reading_.columns;
  std::vector<Census> census_;
};

}  // namespace

Reading readingOf(const Grid& grid, const Answers& answers) { return Survey{grid, answers}.take(); }

}  // namespace breakeven::import
