#include <charconv>
#include <cmath>
#include <set>

#include "core/files/json.hpp"
#include "core/import/importers.hpp"
#include "core/import/timings.hpp"
#include "core/model/units.hpp"

namespace breakeven::import {
namespace {

/// One timed case, whichever tool ran it.
struct Case {
  std::string family;
  /// Its arguments, by name or by position.
  std::vector<std::pair<std::string, std::string>> arguments;
  double seconds = 0;
  std::string reason;
  std::optional<Route> route;
};

template <class T>
std::optional<T> numberIn(const std::string& text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

std::string textOf(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// A name is the family and its arguments, as in "BM_add/1024/threads:4/real_time".
Case caseNamed(std::string_view name) {
  Case named;
  for (std::size_t at = 0; at <= name.size();) {
    const std::string part{name.substr(at, name.find('/', at) - at)};
    const auto colon = part.rfind(':');
    const std::string key = colon == std::string::npos ? "" : part.substr(0, colon);
    const std::string value = part.substr(colon + 1);
    const bool option = hasWord({&key, 1}, {"repeats", "iterations", "min_time", "min_warmup_time"}) ||
                        hasWord({&part, 1}, {"real_time", "manual_time", "process_time"});
    if (at > 0 && !option && numberIn<std::int64_t>(value)) {
      named.arguments.emplace_back(key.empty() ? fmt::format("arg{}", named.arguments.size() + 1) : key,
                                   value);
    } else if (!option) {
      named.family += (at > 0 ? "/" : "") + part;
    }
    at += part.size() + 1;
  }
  return named;
}

std::vector<Case> googleCases(const nlohmann::json& benchmarks) {
  const auto nameOf = [](const nlohmann::json& entry) {
    return entry.value("run_name", entry.at("name").get<std::string>());
  };
  std::set<std::string> repeated;
  for (const auto& entry : benchmarks) {
    if (!entry.contains("aggregate_name")) repeated.insert(nameOf(entry));
  }
  std::vector<Case> cases;
  for (const auto& entry : benchmarks) {
    // Aggregates repeat what the repetitions say, so the median counts only where those were left out.
    if (entry.contains("aggregate_name") &&
        (entry["aggregate_name"] != "median" || repeated.contains(nameOf(entry))))
      continue;
    Case& timed = cases.emplace_back(caseNamed(nameOf(entry)));
    if (entry.value("error_occurred", false) || entry.value("skipped", false)) {
      timed.reason = entry.value("error_message", entry.value("skip_message", "it was skipped"));
    } else {
      timed.seconds =
          entry.at("real_time").get<double>() * secondsPer(entry.at("time_unit").get<std::string>());
    }
  }
  return cases;
}

std::vector<Case> nvbenchCases(const nlohmann::json& benchmarks) {
  std::vector<Case> cases;
  for (const auto& benchmark : benchmarks) {
    for (const auto& state : benchmark.at("states")) {
      Case timed{.family = benchmark.at("name").get<std::string>(),
                 .reason = state.value("skip_reason", "it has no mean time")};
      for (const auto& axis : state.value("axis_values", nlohmann::json::array()))
        timed.arguments.emplace_back(textOf(axis.at("name")), textOf(axis.at("value")));
      if (state.contains("device")) timed.arguments.emplace_back("device", "GPU " + textOf(state["device"]));
      for (const auto& summary : state.value("summaries", nlohmann::json::array())) {
        const bool gpu = summary.at("tag") == "nv/cold/time/gpu/mean";
        if (!gpu && summary.at("tag") != "nv/cpu_only/time/cpu/mean") continue;
        timed.route = gpu ? Route::GpuResident : Route::CpuSingle;
        for (const auto& datum : summary.at("data")) {
          if (datum.at("name") == "value")
            timed.seconds = numberIn<double>(textOf(datum.at("value"))).value_or(-1);
        }
      }
      cases.push_back(std::move(timed));
    }
  }
  return cases;
}

/// In each family, the size is the whole-numbered argument with the most values. Others that vary name the
/// series.
Run runOf(const std::vector<Case>& cases, std::vector<std::string> notes) {
  std::map<std::string, std::map<std::string, std::set<std::string>>> values;
  std::map<std::string, Route> routes;
  for (const auto& each : cases) {
    for (const auto& [name, value] : each.arguments) values[each.family][name].insert(value);
    if (const auto route = each.route) routes.emplace(each.family, *route);
  }
  Timings timings;
  std::set<std::string> sizeless;
  std::string label = "Size";
  for (const auto& each : cases) {
    auto& known = values[each.family];
    const std::pair<std::string, std::string>* size = nullptr;
    for (const auto& argument : each.arguments) {
      const auto count = numberIn<std::int64_t>(argument.second).value_or(0);
      if (count > 0 && count <= kLargestQuantity &&
          (size == nullptr || known[argument.first].size() > known[size->first].size()))
        size = &argument;
    }
    const auto varies = [&](const auto& argument) { return known[argument.first].size() > 1; };
    if (size == nullptr || (!varies(*size) && std::ranges::any_of(each.arguments, [&](const auto& other) {
          return other.second == "0" && varies(other);
        }))) {
      sizeless.insert(each.family);
      continue;
    }
    std::string name = each.family;
    for (const auto& argument : each.arguments) {
      if (&argument != size && varies(argument))
        name += fmt::format(" {}={}", argument.first, argument.second);
    }
    if (!size->first.starts_with("arg")) label = size->first;
    if (each.seconds != 0 && !(each.seconds > 1e-12 && each.seconds < 1e8))
      throw InputError{fmt::format("the time of “{:.80}” is out of range", name)};
    const auto route = routes.contains(each.family) ? std::optional{routes[each.family]} : std::nullopt;
    timings.add(timings.series(name.empty() ? "unnamed" : name, route),
                {std::stoll(size->second),
                 each.seconds,
                 {},
                 each.seconds > 0      ? ""
                 : each.reason.empty() ? "the time is 0"
                                       : each.reason});
  }
  if (!sizeless.empty())
    notes.push_back(fmt::format("Left out, for want of a size from 1 up: cases of {:.300}.",
                                fmt::format("{}", fmt::join(sizeless, ", "))));
  if (!cases.empty() && values.size() == sizeless.size() &&
      std::ranges::all_of(cases, [](const Case& each) { return each.arguments.empty(); }))
    throw InputError{"none of its benchmarks has a size as an argument"};
  return std::move(timings).finish(label, std::move(notes));
}

}  // namespace

Run fromBenchmarks(std::string_view text) try {
  const auto json = parseJson(text);
  if (!json.contains("benchmarks") || !json["benchmarks"].is_array() || json["benchmarks"].empty()) {
    throw InputError{"it is JSON, but no Breakeven run, and has no results of Google Benchmark or nvbench"};
  }
  const auto& benchmarks = json["benchmarks"];
  if (benchmarks.front().contains("states"))
    return runOf(nvbenchCases(benchmarks), {"The times are nvbench's cold means, taken on the GPU."});
  return runOf(googleCases(benchmarks), {"The times are Google Benchmark's real_time."});
} catch (const nlohmann::json::exception& error) {
  const std::string_view cause = error.what();
  throw InputError{fmt::format("a benchmark's entry is damaged:{}", cause.substr(cause.find(']') + 1))};
}

}  // namespace breakeven::import
