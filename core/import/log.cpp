#include "core/import/log.hpp"

#include "core/import/log_line.hpp"
#include "core/import/words.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kProbedBytes = 1 << 16;
constexpr std::size_t kMostLabels = 60;
constexpr std::size_t kLongestTitle = 60;

/// A label such as "Elapsed time" does not say what was timed.
bool isBare(std::string_view label) {
  const Heading heading = headingOf(label);
  return distinctionOf(heading.words).empty() && !routeNamed(heading.name) && !partNamed(heading.words);
}

/// As "BEST: 32x32 -> 0.5 ms" does.
bool repeatsAWinner(std::string_view line, const std::vector<LogItem>& items) {
  const bool oneBareTime = items.size() == 1 && items.front().label == "time";
  return oneBareTime &&
         hasWord(wordsOf(line.substr(0, line.find(':'))), {"best", "fastest", "winner", "slowest"});
}

class LogReader {
 public:
  Grid read(std::string_view text) && {
    grid_.ofLog = true;
    grid_.header = {1, {"size"}};
    while (!text.empty()) readLine(takeLine(text));
    if (earlyTime_ > 0 && !timed_)
      throw InputError{fmt::format(
          "line {}: a time comes before its size; print the size first, or on the same line", earlyTime_)};
    if (earlyTime_ > 0)
      grid_.notes.push_back(fmt::format("The time in line {} has no size, and is left out.", earlyTime_));
    return std::move(grid_);
  }

 private:
  void readLine(std::string_view line) {
    ++line_;
    const auto items = itemsIn(line);
    if (repeatsAWinner(line, items)) return;
    const auto size = std::ranges::find(items, LogItem::Kind::Size, &LogItem::kind);
    const bool anyTime = std::ranges::count(items, LogItem::Kind::Time, &LogItem::kind) > 0;
    if (size != items.end()) startSize(*size);
    const std::string_view lead = size != items.end() ? size->lead : "";
    const bool failed = reportsFailure(line);
    if (!anyTime && !failed && (items.empty() || !lead.empty()) && !undecorated(line).empty())
      title_ = items.empty() ? undecorated(line) : lead;
    for (const LogItem& item : items) {
      if (item.kind == LogItem::Kind::Setting) setting(item);
    }
    for (const LogItem& item : items) {
      if (item.kind == LogItem::Kind::Time) time(item, lead);
    }
    failing_ = failing_ || failed;
    if (failing_ && timed_) cell(grid_.rows.back(), "result check") = "FAIL";
    if (timed_) failing_ = false;
  }

  void startSize(const LogItem& size) {
    if (size_.empty()) grid_.header.cells.front() = size.label;
    size_ = size.value;
    timed_ = false;
    failing_ = false;
    open_ = false;
  }

  void setting(const LogItem& item) {
    settings_[item.label] = item.value;
    open_ = false;
  }

  void time(const LogItem& item, std::string_view lead) {
    if (size_.empty()) {
      earlyTime_ = earlyTime_ > 0 ? earlyTime_ : line_;
      return;
    }
    const std::string_view title = !lead.empty() ? lead : isBare(item.label) ? title_ : "";
    const std::string_view name = title.size() > kLongestTitle ? "" : title;
    if (!open_ || !cell(grid_.rows.back(), item.label).empty()) startRow();
    cell(grid_.rows.back(), item.label) = item.value;
    if (!name.empty()) cell(grid_.rows.back(), "title") = name;
    timed_ = true;
  }

  void startRow() {
    Row& row = grid_.rows.emplace_back(Row{line_, {size_}});
    for (const auto& [label, value] : settings_) cell(row, label) = value;
    open_ = true;
  }

  std::string_view& cell(Row& row, std::string_view label) {
    auto& labels = grid_.header.cells;
    const auto column = static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin());
    if (column == kMostLabels)
      throw InputError{fmt::format("line {}: the log has over {} labels", line_, kMostLabels)};
    if (column == labels.size()) labels.push_back(label);
    row.cells.resize(std::max(row.cells.size(), column + 1));
    return row.cells[column];
  }

  Grid grid_;
  int line_ = 0;
  int earlyTime_ = 0;
  std::string_view size_;
  /// The last line of words alone.
  std::string_view title_;
  std::map<std::string_view, std::string_view> settings_;
  /// The last size has a time; its row can take more.
  bool timed_ = false;
  bool open_ = false;
  /// A failure was reported before the size's first time.
  bool failing_ = false;
};

}  // namespace

std::size_t sizesInLog(std::string_view text) {
  std::size_t count = 0;
  bool waiting = false;
  for (text = text.substr(0, kProbedBytes); !text.empty();) {
    const auto items = itemsIn(takeLine(text));
    const auto has = [&](LogItem::Kind kind) { return std::ranges::count(items, kind, &LogItem::kind) > 0; };
    waiting = waiting || has(LogItem::Kind::Size);
    if (has(LogItem::Kind::Time) && std::exchange(waiting, false)) ++count;
  }
  return count;
}

Grid readLog(std::string_view text) { return LogReader{}.read(text); }

}  // namespace breakeven::import
