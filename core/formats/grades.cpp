#include "core/formats/grades.hpp"

#include <cmath>

#include "core/base/plain_text.hpp"
#include "core/base/units.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/inspection_text.hpp"
#include "core/narration/code_text.hpp"
#include "core/narration/names.hpp"

namespace breakeven {
namespace {

std::string countColumnsOf(const Grade& grade) {
  if (grade.status != kGradeOk || grade.inspection.lines.empty()) return fmt::format("{:35}", "");
  const CountTotals all = totalsOf(grade.inspection.lines);
  const auto count = [](double value) { return formatCount(std::round(value)); };
  return fmt::format("{:>9}{:>9}{:>9}{:>8.1f}", count(all.loads.cost + all.stores.cost),
                     count(all.shared.cost), count(all.atomics.cost), all.activeLanes());
}

}  // namespace

Grade gradeOf(const std::string& file, Inspection inspection) {
  Grade grade{.file = file, .status = std::string{kGradeOk}};
  const std::vector<Waste> wastes = wastesOf(inspection);
  if (inspection.fault) {
    grade.status = id(inspection.fault->kind);
    grade.reason = clauseOf(*inspection.fault);
  } else if (!inspection.obstacle.empty()) {
    grade.status = "unchecked";
    grade.reason = inspection.obstacle;
  } else if (!wastes.empty()) {
    grade.reason = fmt::format("on line {}, {}", wastes.front().line.number, clauseOf(wastes.front()));
  }
  grade.inspection = std::move(inspection);
  return grade;
}

std::string toTable(std::span<const Grade> grades, std::span<const Rival> rivals, std::string_view size) {
  std::size_t width = 4;
  for (const Grade& grade : grades) width = std::max(width, grade.file.size());
  const auto timeColumn = [&](const std::string& text) {
    return rivals.empty() ? "" : fmt::format("{:>10}", text);
  };
  std::string text = fmt::format("{:<{}}  {:<17}{:>9}{:>9}{:>9}{:>8}{}\n", "file", width, "status", "sectors",
                                 "shared", "atomic", "lanes", timeColumn("time"));
  for (const Grade& grade : grades) {
    text += fmt::format("{:<{}}  {:<17}{}{}  {}\n", printableLine(grade.file), width, grade.status,
                        countColumnsOf(grade), timeColumn(grade.seconds > 0 ? formatTime(grade.seconds) : ""),
                        printableLine(grade.reason));
  }
  text += fmt::format(
      "\n{} of {} are right at awkward sizes, of up to about a million elements. The sectors, the turns in "
      "shared memory and at atomics, and "
      "the active lanes "
      "are simulated, at {}.\n",
      std::ranges::count(grades, kGradeOk, &Grade::status), grades.size(), size);
  if (rivals.empty()) return text;
  std::vector<std::string> times;
  for (const auto& [name, seconds] : rivals) times.push_back(fmt::format("{} {}", name, formatTime(seconds)));
  return text +
         fmt::format("The times are measured there, with resident data. The built-in kernels take: {}.\n",
                     listOf(times));
}

std::string toCsv(std::span<const Grade> grades, std::span<const Rival> rivals) {
  std::string text = fmt::format("file,status,reason,{},median_s", countHeadings());
  for (const Rival& rival : rivals) text += ",speedup_over_" + rival.name;
  const std::string noCounts(static_cast<std::size_t>(std::ranges::count(countHeadings(), ',')), ',');
  for (const Grade& grade : grades) {
    const auto& lines = grade.inspection.lines;
    const auto ifTimed = [&](double value) {
      return grade.seconds > 0 ? fmt::format(",{:.4g}", value) : ",";
    };
    text += fmt::format("\n{},{},{},{}{}", csvText(grade.file), grade.status, csvText(grade.reason),
                        grade.status != kGradeOk || lines.empty() ? noCounts : countCells(lines),
                        ifTimed(grade.seconds));
    for (const Rival& rival : rivals) text += ifTimed(rival.seconds / grade.seconds);
  }
  return text + '\n';
}

}  // namespace breakeven
