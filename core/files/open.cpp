#include "core/files/open.hpp"

#include "core/files/file_io.hpp"
#include "core/files/json.hpp"
#include "core/files/run_file.hpp"

namespace breakeven {
namespace {

/// JSON's writer refuses what is not UTF-8.
bool isUtf8(std::string_view text) try {
  return text.find('\0') == std::string_view::npos && !Json(text).dump().empty();
} catch (const Json::type_error&) {
  return false;
}

void checkEncoding(std::string_view text) {
  if (isUtf8(text)) return;
  int line = 1;
  for (; isUtf8(text.substr(0, text.find('\n'))); ++line) text.remove_prefix(text.find('\n') + 1);
  throw InputError{fmt::format("line {} is not UTF-8 text; in a spreadsheet, save as “CSV UTF-8”", line)};
}

/// Spares a large file being parsed twice. Only a key has a colon after its closing quote.
bool hasKey(std::string_view json, std::string_view key) {
  const std::string quoted = fmt::format("\"{}\"", key);
  for (auto at = json.find(quoted); at != std::string_view::npos; at = json.find(quoted, at + 1)) {
    const auto next = json.find_first_not_of(" \t\r\n", at + quoted.size());
    if (next != std::string_view::npos && json[next] == ':') return true;
  }
  return false;
}

Run importText(std::string_view text, bool json, Catalogue catalogue, double unit) {
  if (json) return import::fromBenchmarks(text);
  checkEncoding(text);
  const import::Grid grid = import::readGrid(text);
  if (!import::isOwnCsv(grid)) return import::fromTable(grid, unit);
  Run run = import::fromOwnCsv(grid, catalogue);
  checkRun(run, catalogue);
  return run;
}

}  // namespace

Run parseAny(std::string_view text, const std::string& title, Catalogue catalogue, double unit) {
  if (std::ssize(text) > kLargestFile) throw InputError{tooLarge(kLargestFile)};
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const auto start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) throw InputError{"it is empty"};
  const bool json = text[start] == '{';

  if (json && !hasKey(text, "benchmarks")) return parseRun(text, catalogue);
  Run run = importText(text, json, catalogue, unit);
  run.title = title;
  return run;
}

Run openRun(const std::filesystem::path& file, Catalogue catalogue, double unit) {
  const std::string text = readFile(file, kLargestFile);
  const auto message = [&](const InputError& error) {
    return fmt::format("cannot open {}: {}", file.string(), error.what());
  };
  try {
    return parseAny(text, file.filename().string(), catalogue, unit);
  } catch (const import::MissingUnit& error) {
    throw import::MissingUnit{message(error)};
  } catch (const InputError& error) {
    throw InputError{message(error)};
  }
}

}  // namespace breakeven
