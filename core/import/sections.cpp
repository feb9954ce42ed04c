#include "core/import/sections.hpp"

#include "core/base/ids.hpp"
#include "core/import/grid.hpp"
#include "core/import/log_line.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostSections = 1000;
/// A header is looked for among this many lines.
constexpr int kFirstLines = 60;

int numbersIn(std::string_view line) {
  int count = 0;
  for (std::size_t start = 0; start < line.size();) {
    const std::size_t end = std::min(line.find_first_of(" \t,;|\"", start), line.size());
    count += looksNumeric(line.substr(start, end - start)) ? 1 : 0;
    start = end + 1;
  }
  return count;
}

std::string_view upTo(std::string_view text, std::string_view rest) {
  return text.substr(0, text.size() - rest.size());
}

void add(std::vector<Section>& sections, const Section& section) {
  if (sections.size() == kMostSections) throw InputError{fmt::format("it has over {} tables", kMostSections)};
  sections.push_back(section);
}

/// The last line of words above the first line with numbers.
std::string_view headerOf(std::string_view text) {
  std::string_view header;
  for (int count = 0; count < kFirstLines && !text.empty(); ++count) {
    const std::string_view line = stripped(takeLine(text));
    const int numbers = numbersIn(line);
    if (numbers >= 2 && !header.empty()) return header;
    if (numbers == 0 && !undecorated(line).empty()) header = line;
  }
  return {};
}

}  // namespace

std::vector<Section> markedSections(std::string_view text) {
  std::vector<Section> sections;
  std::string_view title;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view fromLine = text;
    const std::string_view line = stripped(takeLine(text));
    std::string_view ahead = text;
    const bool fence = line.starts_with("```");
    const bool table = line.find('|') != std::string_view::npos && isMarkdownRule(takeLine(ahead));
    if (!fence && !table) {
      if (!undecorated(line).empty()) title = undecorated(line);
      continue;
    }
    Section section{std::exchange(title, {}), fence ? text : fromLine, fence ? number + 1 : number};
    const auto goesOn = [&](std::string_view next) {
      return fence ? !stripped(next).starts_with("```") : next.find('|') != std::string_view::npos;
    };
    for (ahead = text; !ahead.empty() && goesOn(takeLine(ahead)); ++number) text = ahead;
    section.text = upTo(section.text, text);
    add(sections, section);
    if (!fence) continue;
    takeLine(text);
    ++number;
  }
  return sections;
}

std::vector<Section> repeatedSections(std::string_view text) {
  const std::string_view header = headerOf(text);
  std::vector<Section> sections;
  std::string_view above;
  std::string_view fromAbove = text;
  std::string_view rest = text;
  for (int number = 1; !rest.empty() && !header.empty(); ++number) {
    const std::string_view fromLine = rest;
    const std::string_view line = stripped(takeLine(rest));
    if (line == header) {
      const bool titled = !above.empty() && numbersIn(above) < 2;
      if (!sections.empty()) sections.back().text = upTo(sections.back().text, titled ? fromAbove : fromLine);
      add(sections, {titled ? undecorated(above) : "", fromLine, number});
      above = {};
    } else if (!undecorated(line).empty()) {
      above = line;
      fromAbove = fromLine;
    }
  }
  return sections.size() > 1 ? sections : std::vector<Section>{{"", text}};
}

}  // namespace breakeven::import
