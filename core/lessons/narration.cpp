#include "core/lessons/narration.hpp"

#include <cmath>
#include <sstream>

#include "core/lessons/guess.hpp"
#include "core/narration/caption.hpp"
#include "core/narration/report.hpp"
#include "core/narration/why.hpp"

namespace breakeven {
namespace {

std::string startUpIn(const Scene& scene) {
  const Path path = mainPath(scene.workload, scene.run.request).value_or(Path{});
  const auto point = pointAt(curveOf(scene.run, path), static_cast<double>(scene.size));
  const auto costs = point ? startUpOf(scene.run, *point) : std::vector<OneOff>{};
  return costs.empty() ? "(not known yet)" : textOf(scene.run, costs);
}

/// Nothing if the name is no placeholder's.
std::optional<std::string> aboutScene(const std::string& name, const Scene& scene) {
  const auto& [workload, run, findings, size, guess, io, measuring, question] = scene;
  if (name == "headline") return headlineOf(workload, run, findings) + ".";
  if (name == "size") return Names{workload, run}.size(static_cast<double>(size));
  if (name == "guess") return outcomeOfGuess(scene);
  if (name == "ladder") return sentenceOf(workload, run, ladderAt(run, size, io));
  if (name == "startup") return startUpIn(scene);
  return std::nullopt;
}

bool isModelled(const Run& run, const Path& path) {
  return std::ranges::any_of(
      run.points, [&](const Point& point) { return point.origin == Origin::Modelled && point.path == path; });
}

std::string duelIn(const Scene& scene, const Path& path, const Path& other) {
  const auto duel = duelAt(scene.run, {other, path}, static_cast<double>(scene.size));
  if (!duel) return scene.measuring ? "…" : "there are no two times to compare";
  const bool modelled = isModelled(scene.run, path) || isModelled(scene.run, other);
  return Names{scene.workload, scene.run}.duel(*duel, path) + (modelled ? " in the model" : "");
}

std::string causeIn(const Scene& scene, const Path& path) {
  const auto explanation = explain(scene.workload, scene.run, path, scene.size);
  if (!explanation) return "";
  const std::string cause = causeOf(scene.workload, scene.run, *explanation);
  return isModelled(scene.run, path) ? "In the model, " + uncapitalised(cause) : cause;
}

std::optional<std::string> aboutPaths(const std::string& name, const Path& path, const Path& other,
                                      const Scene& scene) {
  if (name == "duel") return duelIn(scene, path, other);
  if (name == "why") return causeIn(scene, path);
  if (name != "time" && name != "each" && name != "rate" && name != "digits") return std::nullopt;
  const auto size = static_cast<double>(scene.size);
  const auto point = pointAt(curveOf(scene.run, path), size);
  if (!point) return scene.measuring ? "…" : "(no time here)";
  if (name == "digits") return point->error > 0 ? rightDigitsOf(*point) : "(not measured here)";
  std::string mark = point->interpolated ? "about " : "";
  if (point->origin == Origin::Modelled) mark = "a modelled ";
  const RateUnit unit{point->work};
  if (name == "rate") return mark + formatRate(unit.amountOf(point->work) / point->timing.median, unit.name);
  return mark + formatTime(point->timing.median / (name == "each" ? size : 1));
}

std::string insteadOf(const Claim& claim, const Scene& scene) {
  const Names names{scene.workload, scene.run};
  for (const auto& path : claim.paths()) {
    const bool timed = medianAt(curveOf(scene.run, path), static_cast<double>(scene.size)).has_value();
    if (!timed) return names.quoted(path) + " has no time at this size";
  }
  switch (claim.kind) {
    case Claim::Kind::Faster:
    case Claim::Kind::Near:
      return duelIn(scene, claim.path, claim.other);
    case Claim::Kind::Because:
      return "something else limits " + names.quoted(claim.path);
    case Claim::Kind::OutOfMemory:
      return names.quoted(claim.path) + " does not run out of memory";
    case Claim::Kind::Traced:
      return names.quoted(claim.path) + " has no timeline";
    case Claim::Kind::VramCliff:
      return "there is no VRAM cliff in this range";
    default:
      return "the lead does not clearly change in this range";
  }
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

std::string objectionTo(std::span<const Claim> claims, const Scene& scene) {
  for (const auto& claim : claims) {
    if (!holds(claim, scene.workload, scene.run, scene.findings, scene.size)) return insteadOf(claim, scene);
  }
  return "";
}

}  // namespace breakeven
