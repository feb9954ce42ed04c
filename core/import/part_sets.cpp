#include "core/import/part_sets.hpp"

namespace breakeven::import {
namespace {

std::string keyOf(const Column& column) {
  return fmt::format("{}", fmt::join(distinctionOf(column.words), " "));
}

std::vector<PartSet> setsOf(const std::vector<Column>& columns) {
  const bool several = std::ranges::count(columns, Role::Kernel, &Column::role) > 1;
  std::vector<PartSet> sets;
  for (const Column& column : columns) {
    if (!isPart(column.role)) continue;
    const std::string key = several ? keyOf(column) : "";
    auto set = std::ranges::find(sets, key, &PartSet::distinction);
    if (set == sets.end()) set = sets.insert(set, {.distinction = key});
    set->parts.push_back(column.index);
  }
  return sets;
}

/// The column that is called the total or, beside several parts, the only one that could be.
std::optional<std::size_t> totalOf(const PartSet& set, const std::vector<Column>& columns, bool onlySet) {
  std::vector<std::size_t> possible;
  for (const Column& column : columns) {
    if (column.role == Role::Cpu || !isCurve(column.role)) continue;
    const bool matches = keyOf(column) == set.distinction;
    const bool called = column.role == Role::Total || (!column.answered && hasWord(column.words, {"total"}));
    if (called && (onlySet || matches)) return column.index;
    if (matches && !column.answered) possible.push_back(column.index);
  }
  return possible.size() == 1 && set.parts.size() > 1 ? std::optional{possible.front()} : std::nullopt;
}

}  // namespace

void joinParts(Reading& reading) {
  std::vector<Column>& columns = reading.columns;
  const auto sets = setsOf(columns);
  std::vector<std::size_t> loose;
  for (PartSet set : sets) {
    const auto count = [&](Role role) {
      return std::ranges::count(set.parts, role, [&](std::size_t part) { return columns[part].role; });
    };
    set.total = totalOf(set, columns, sets.size() == 1);
    const bool complete = count(Role::Kernel) == 1 && count(Role::Upload) <= 1 && count(Role::Download) <= 1;
    if (complete && (set.total || set.parts.size() > 1)) {
      if (set.total) columns[*set.total].role = Role::Total;
      reading.sets.push_back(std::move(set));
    } else {
      loose.insert(loose.end(), set.parts.begin(), set.parts.end());
    }
  }
  const bool onlyCopies = std::ranges::none_of(
      columns, [](const Column& column) { return isCurve(column.role) || column.role == Role::Kernel; });
  for (const std::size_t part : loose) {
    Role& role = columns[part].role;
    if (role == Role::Kernel) continue;
    role = onlyCopies ? Role::Time : Role::Ignore;
    if (onlyCopies || reading.doubt) continue;
    const std::string& heading = columns[part].heading;
    reading.doubt.emplace(fmt::format("it is not clear which kernel “{}” belongs to", heading),
                          fmt::format("--as NAME=kernel for that kernel's column alone, or {}",
                                      optionFor(heading, Role::Ignore)));
  }
}

}  // namespace breakeven::import
