#include <set>

#include "core/base/json.hpp"
#include "core/base/units.hpp"
#include "core/import/cases.hpp"
#include "core/import/importers.hpp"

namespace breakeven::import {
namespace {

/// Google Benchmark writes NaN and Infinity bare, which JSON does not allow.
std::string withoutBareWords(std::string_view text) {
  std::string json;
  json.reserve(text.size());
  for (bool quoted = false; !text.empty();) {
    std::size_t bare = 0;
    for (const std::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
      if (!quoted && text.starts_with(word)) bare = word.size();
    }
    const std::string_view taken = text.substr(0, bare > 0 ? bare : quoted && text.front() == '\\' ? 2 : 1);
    if (taken == "\"") quoted = !quoted;
    json += bare > 0 ? "null" : taken;
    text.remove_prefix(taken.size());
  }
  return json;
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
    const bool option = hasWord({&key, 1}, {"min_time", "min_warmup_time"}) ||
                        hasWord({&part, 1}, {"real_time", "manual_time", "process_time"});
    if (at > 0 && !option && numberIn<std::int64_t>(value)) {
      named.arguments.push_back({key.empty() ? fmt::format("arg{}", named.arguments.size() + 1) : key, value,
                                 hasWord({&key, 1}, {"repeats", "iterations", "threads"})});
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
    } else if (entry.at("real_time").is_null()) {
      timed.reason = "its time is not a number";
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
        timed.arguments.push_back({textOf(axis.at("name")), textOf(axis.at("value"))});
      if (state.contains("device")) timed.arguments.push_back({"device", "GPU " + textOf(state["device"])});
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

std::vector<Case> hyperfineCases(const nlohmann::json& results) {
  std::vector<Case> cases;
  for (const auto& result : results) {
    std::vector<Argument> parameters;
    const auto given = result.value("parameters", nlohmann::json::object());
    for (const auto& [name, value] : given.items()) parameters.push_back({name, textOf(value)});
    Case timed = commandCase(result.at("command").get<std::string>(), std::move(parameters));
    const auto codes = result.value("exit_codes", nlohmann::json::array());
    if (std::ranges::any_of(codes, [](const auto& code) { return code != 0; })) {
      timed.reason = "the command failed";
      cases.push_back(std::move(timed));
      continue;
    }
    for (const auto& seconds : result.value("times", nlohmann::json::array({result.at("median")}))) {
      timed.seconds = seconds.get<double>();
      cases.push_back(timed);
    }
  }
  return cases;
}

}  // namespace

Run fromBenchmarks(std::string_view text, const Answers& answers) try {
  const auto json = parseJson(withoutBareWords(text));
  const auto has = [&](const char* key) {
    return json.contains(key) && json[key].is_array() && !json[key].empty();
  };
  if (has("results")) return runOf(hyperfineCases(json["results"]), kHyperfineNote, answers);
  if (!has("benchmarks"))
    throw InputError{
        "it is JSON, but no Breakeven run, and has no results of Google Benchmark, nvbench or hyperfine"};
  const auto& benchmarks = json["benchmarks"];
  if (benchmarks.front().contains("states")) return runOf(nvbenchCases(benchmarks), kNvbenchNote, answers);
  return runOf(googleCases(benchmarks), "The times are Google Benchmark's real_time.", answers);
} catch (const nlohmann::json::exception& error) {
  const std::string_view cause = error.what();
  throw InputError{fmt::format("a benchmark's entry is damaged:{}", cause.substr(cause.find(']') + 1))};
}

}  // namespace breakeven::import
