#include "core/files/run_file.hpp"

#include <cmath>

#include "core/files/file_io.hpp"
#include "core/files/json.hpp"

namespace breakeven {
namespace {

constexpr std::int64_t kLargestFile = 50 * kMiB;
constexpr int kDeepestNesting = 16;

nlohmann::json parseJson(std::string_view text) {
  try {
    return nlohmann::json::parse(text, [](int depth, auto /*event*/, const auto& /*parsed*/) {
      if (depth > kDeepestNesting) throw InputError{"it is nested too deeply to be a Breakeven run"};
      return true;
    });
  } catch (const nlohmann::json::parse_error& error) {
    if (text.empty()) throw InputError{"it is empty"};
    if (error.byte > text.size()) throw InputError{"it is cut short"};
    throw InputError{fmt::format("it is not valid JSON at line {}",
                                 1 + std::ranges::count(text.substr(0, error.byte), '\n'))};
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError{"it holds a number that is too large"};
  }
}

void checkPoint(const WorkloadInfo& workload, const Run& run, const Point& point) {
  if (!run.request.has(point.path))
    throw InputError{fmt::format("{} is not among the run's paths", id(point.path))};
  for (const auto& [name, value] : point.settings) workload.parameter(name).check(value);
  if (!point.settings.contains(run.request.swept) || run.sizeOf(point) < 1)
    throw InputError{"it has no size"};
  static_cast<void>(run.machine(point.machine));
  const Timing& timing = point.timing;
  const bool ordered =
      1e-12 < timing.low && timing.low <= timing.median && timing.median <= timing.high && timing.high < 1e9;
  if (point.ok() && !ordered) throw InputError{"its times must be positive, with low ≤ median ≤ high"};
  if (!std::ranges::all_of(point.phases.seconds,
                           [](double seconds) { return seconds >= 0 && seconds < 1e9; })) {
    throw InputError{"a phase's time is out of range"};
  }
}

}  // namespace

std::string toJson(const Run& run) {
  // One point a line keeps a file small, and easy to read and to compare.
  std::string text = fmt::format(R"({{"format": "breakeven", "version": {})", kFormatVersion);
  const auto dump = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  Run copy = run;
  const Json parts = encode(copy);
  for (const auto& [name, part] : parts.items()) {
    std::vector<std::string> items;
    if (part.is_array()) std::ranges::transform(part, std::back_inserter(items), dump);
    text += part.is_array() ? fmt::format(",\n\"{}\": [\n{}\n]", name, fmt::join(items, ",\n"))
                            : fmt::format(",\n\"{}\": {}", name, dump(part));
  }
  return text + "}\n";
}

Run parseRun(std::string_view text, Catalogue catalogue) {
  const auto json = parseJson(text);
  if (!json.contains("format") || json["format"] != "breakeven")
    throw InputError{"it is not a Breakeven run"};
  if (!json.contains("version") || !json["version"].is_number_unsigned())
    throw InputError{"it has no format version"};
  if (json["version"] != kFormatVersion) {
    throw InputError{
        fmt::format("its format version is {}, and this Breakeven reads version {}; update Breakeven",
                    json["version"].dump(), kFormatVersion)};
  }

  Run run;
  decode(json, run);
  const WorkloadInfo& workload = findWorkload(catalogue, run.request.workload);
  workload.check(run.request);
  run.request.settings.merge(workload.defaults());
  for (std::size_t i = 0; i < run.points.size(); ++i) {
    try {
      checkPoint(workload, run, run.points[i]);
    } catch (const InputError& error) {
      throw InputError{fmt::format("point {}: {}", i + 1, error.what())};
    }
  }
  const auto order = [&](const Point& point) {
    return std::pair<std::int64_t, const Path&>{run.sizeOf(point), point.path};
  };
  std::ranges::sort(run.points, {}, order);
  if (const auto twice = std::ranges::adjacent_find(run.points, {}, order); twice != run.points.end()) {
    throw InputError{fmt::format("it has two points for {} at size {}", id(twice->path), run.sizeOf(*twice))};
  }
  return run;
}

void saveRun(const Run& run, const std::filesystem::path& file) { writeAtomically(file, toJson(run)); }

Run openRun(const std::filesystem::path& file, Catalogue catalogue) {
  const std::string text = readFile(file, kLargestFile);
  try {
    return parseRun(text, catalogue);
  } catch (const InputError& error) {
    throw InputError{fmt::format("cannot open {}: {}", file.string(), error.what())};
  }
}

}  // namespace breakeven
