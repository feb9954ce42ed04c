#include "core/import/answers.hpp"

#include "core/base/units.hpp"

namespace breakeven::import {

Unit unitNamed(std::string_view text) {
  const std::string lower = lowerCase(text);
  for (const std::string_view work : {"kB", "MB", "GB", "TB", "MiB", "GiB", "MFLOP", "GFLOP", "TFLOP"}) {
    for (const std::string_view perSecond : {"/s", "/sec", "ps", "s/s"}) {
      if (lower == lowerCase(work).append(perSecond)) return {.work = std::string{work}};
    }
    if (work.ends_with("FLOP") && lower == lowerCase(work) + 's') return {.work = std::string{work}};
  }
  return {.seconds = secondsPer(lower)};
}

std::optional<Role> Answers::roleOf(std::string_view name) const {
  const auto found = roles.find(lowerCase(name));
  return found == roles.end() ? std::nullopt : std::optional{found->second};
}

Answers parseAnswers(const std::string& unit, const std::vector<std::string>& roles,
                     std::vector<std::string> compare) {
  Answers answers{.unit = unitNamed(unit), .compare = std::move(compare)};
  if (!unit.empty() && !answers.unit.known())
    throw InputError{
        fmt::format("unknown unit '{}'; use s, ms, us, ns, or a rate such as GB/s or GFLOP/s", unit)};
  for (const std::string& each : roles) {
    const auto equals = each.rfind('=');
    if (equals == std::string::npos) throw InputError{fmt::format("--as takes NAME=ROLE, not '{}'", each)};
    answers.roles[lowerCase(each.substr(0, equals))] =
        parseId<Role>(lowerCase(each.substr(equals + 1)), "role");
  }
  if (!answers.compare.empty() && answers.compare.size() != 2)
    throw InputError{"--compare takes two curves, as P,Q"};
  return answers;
}

std::string optionFor(std::string_view name, Role role) {
  std::string quoted;
  for (const char c : name) quoted += c == '\'' ? R"('\'')" : std::string{c};
  return fmt::format("--as '{}={}'", quoted, id(role));
}

}  // namespace breakeven::import
