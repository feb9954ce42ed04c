#pragma once

// What the words of a heading, a label or a cell say.

#include <span>

#include "core/base/units.hpp"
#include "core/import/answers.hpp"
#include "core/model/point.hpp"

namespace breakeven::import {

using Words = std::vector<std::string>;

/// The lower-case words of a name such as "BM_gpuTime (ms)".
Words wordsOf(std::string_view name);
bool hasWord(std::span<const std::string> words, std::initializer_list<std::string_view> any);

/// A heading, taken apart.
struct Heading {
  /// Without its unit, and without the number of a run.
  std::string name;
  Words words;
  Unit unit;
  /// It had the number of a run, as "GPU run 2" has.
  bool repeated = false;
};

Heading headingOf(std::string_view text);

/// The route that a name tells of, if it does.
std::optional<Route> routeNamed(std::string_view name);
/// Which part of a GPU's time the words name, if any.
std::optional<Role> partNamed(const Words& words);
/// The words that are left without those for a processor, a part or a time: what tells two sets of them
/// apart.
Words distinctionOf(const Words& words);

bool namesSize(const Words& words);
bool namesTime(const Words& words);
bool namesSetting(const Words& words);
/// A run's number, a date or a remark.
bool namesCounter(const Words& words);
/// How often something was done, as "iterations" says.
bool namesCalls(const Words& words);
/// What is worked out from times, or is no time at all.
bool namesDerived(const Words& words);
bool namesCheck(const Words& words);

/// Whether the cell says that there is no time, as "n/a" and "-1" do.
bool isGap(std::string_view cell);
Status statusOfGap(std::string_view cell);
/// Whether a check's cell says that the result was right; nothing if it says neither.
std::optional<bool> passed(std::string_view cell);
/// Whether a line of a log says that a result was wrong.
bool reportsFailure(std::string_view line);
/// What a spreadsheet's last rows have in place of a size or a name.
bool isSummary(std::string_view cell);

}  // namespace breakeven::import
