#include "core/lessons/narration.hpp"

#include <cmath>
#include <sstream>

#include "core/analysis/caption.hpp"
#include "core/analysis/explanation.hpp"
#include "core/analysis/ladder.hpp"
#include "core/analysis/rates.hpp"
#include "core/model/units.hpp"

namespace breakeven {
namespace {

std::string guessOf(const Scene& scene) {
  if (!scene.guess) return "";
  const auto phrase = [&](double size) { return scene.workload.phrase(scene.run.request.swept, size); };
  const auto& [verdicts, cliffs, headline, details] = scene.findings;
  std::vector<double> answers;
  for (const auto& cliff : cliffs) {
    if (cliff.isVram()) answers.push_back(cliff.size);
  }
  for (const auto& range :
       answers.empty() && !verdicts.empty() ? verdicts.front().wins : std::vector<WinningRange>{}) {
    for (const auto& edge : {range.from, range.to}) {
      if (edge) answers.push_back(edge->size);
    }
  }
  const std::string said = fmt::format("You guessed {}", phrase(*scene.guess));
  if (answers.empty()) return said + ", but the lead does not change in this range.";
  const auto miss = [&](double size) { return std::max(size / *scene.guess, *scene.guess / size); };
  const double nearest = std::ranges::min(answers, {}, miss);
  if (miss(nearest) < 1.25) return said + ", which is right.";
  return fmt::format("{}, which is {} too {}.", said, formatRatio(miss(nearest)),
                     nearest > *scene.guess ? "small" : "large");
}

/// Nothing if the name is no placeholder's.
std::optional<std::string> aboutScene(const std::string& name, const Scene& scene) {
  if (name == "headline") return scene.findings.headline + ".";
  if (name == "size") return scene.workload.phrase(scene.run.request.swept, static_cast<double>(scene.size));
  if (name == "guess") return guessOf(scene);
  if (name == "ladder") return ladderAt(scene.workload, scene.run, scene.size, scene.io).sentence;
  if (name != "startup") return std::nullopt;
  const std::string costs = oneOffsOf(scene.run);
  return costs.empty() ? "(not known yet)" : costs;
}

std::optional<std::string> aboutPaths(const std::string& name, const Path& path, const Path& other,
                                      const Scene& scene) {
  const auto size = static_cast<double>(scene.size);
  const Curve curve = curveOf(scene.run, path);
  const auto isModelled = [&](const Point& point) {
    return point.origin == Origin::Modelled && (point.path == path || point.path == other);
  };
  const bool modelled = std::ranges::any_of(scene.run.points, isModelled);
  if (name == "duel") {
    const auto duel = duelAt(std::array{curveOf(scene.run, other)}, curve, size);
    return duel ? describe(scene.workload, *duel, path) + (modelled ? " in the model" : "")
                : "there are no two times to compare";
  }
  if (name != "time" && name != "each" && name != "rate" && name != "why") return std::nullopt;
  const auto point = pointAt(curve, size);
  if (!point) return name == "why" ? "" : "(no time here)";
  if (name == "why")
    return (modelled ? "In the model: " : "") + explain(scene.workload, scene.run, *point).why;
  const std::string mark = modelled ? "a modelled " : point->timing.samples == 0 ? "about " : "";
  const RateUnit unit{point->work};
  if (name == "rate") return mark + formatRate(unit.amountOf(point->work) / point->timing.median, unit.name);
  return mark + formatTime(point->timing.median / (name == "each" ? size : 1));
}

std::optional<std::string> valueOf(std::string_view placeholder, const Scene& scene) try {
  std::string name;
  std::string first;
  std::string second;
  std::istringstream{std::string{placeholder}} >> name >> first >> second;
  if (first.empty()) return aboutScene(name, scene);
  return aboutPaths(name, parsePath(first), parsePath(second.empty() ? first : second), scene);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

std::string narrate(std::string_view text, const Scene& scene) {
  std::string result;
  for (auto close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const auto open = text.rfind('{', close);
    const auto value = open == std::string_view::npos
                           ? std::nullopt
                           : valueOf(text.substr(open + 1, close - open - 1), scene);
    result.append(text.substr(0, value ? open : close + 1)).append(value.value_or(""));
    text.remove_prefix(close + 1);
    if (value && value->empty() && text.starts_with(' ')) text.remove_prefix(1);
  }
  return result.append(text);
}

}  // namespace breakeven
