#include "core/import/cases.hpp"

#include "core/base/units.hpp"
#include "core/import/timings.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostArguments = 32;

std::int64_t sizeIn(std::string_view value) {
  const auto count = numberIn<std::int64_t>(value).value_or(0);
  return count <= kLargestQuantity ? std::max<std::int64_t>(count, 0) : 0;
}

std::string_view valueOf(const Case& timed, std::string_view name) {
  const auto found = std::ranges::find(timed.arguments, name, &Argument::name);
  return found == timed.arguments.end() ? std::string_view{} : found->value;
}

class Family {
 public:
  void add(const Case& timed) {
    cases_.push_back(&timed);
    if (timed.route) route_ = timed.route;
    for (const Argument& argument : timed.arguments) {
      if (!values_.contains(argument.name)) arguments_.push_back(argument);
      values_[argument.name].insert(argument.value);
    }
    if (arguments_.size() > kMostArguments)
      throw InputError{fmt::format("a benchmark has over {} arguments", kMostArguments)};
  }

  /// The name of the argument that is the size, or nothing.
  [[nodiscard]] std::string sizeName(const Answers& answers) const {
    const auto merit = [&](const Argument& argument) {
      const auto& values = values_.at(argument.name);
      const auto sizes =
          std::ranges::count_if(values, [](const std::string& value) { return sizeIn(value) > 0; });
      const bool varies = sizes > 1;
      const auto role = answers.roleOf(argument.name);
      const bool possible =
          sizes > 0 && (varies || !argument.optional) && role.value_or(Role::Size) == Role::Size;
      return std::tuple{
          possible, role.has_value(), varies, varies && namesSize(wordsOf(argument.name)), !argument.optional,
          sizes};
    };
    const auto best = std::ranges::max_element(arguments_, {}, merit);
    return best != arguments_.end() && std::get<0>(merit(*best)) ? best->name : "";
  }

  /// Returns whether every case has a size.
  bool addTo(Timings& timings, const std::string& size, const Answers& answers) const {
    std::vector<std::string> naming;
    for (const Argument& argument : arguments_) {
      timings.knowName(argument.name);
      if (answers.roleOf(argument.name) != Role::Ignore && splits(argument.name, size))
        naming.push_back(argument.name);
    }
    bool all = true;
    for (const Case* timed : cases_) {
      const std::int64_t count = sizeIn(valueOf(*timed, size));
      all = all && count > 0;
      if (count == 0) continue;
      std::string name = timed->family.empty() ? "unnamed" : timed->family;
      for (const std::string& each : naming) name += fmt::format(" {}={}", each, valueOf(*timed, each));
      if (timed->seconds != 0 && !(timed->seconds > 1e-12 && timed->seconds < 1e8))
        throw InputError{fmt::format("the time of “{:.80}” is out of range", name)};
      const std::string reason = timed->reason.empty() ? "the time is 0" : timed->reason;
      const Route route = route_.value_or(routeNamed(name).value_or(Route::Unnamed));
      timings.add(timings.series(name, route), {count, timed->seconds, {}, timed->seconds > 0 ? "" : reason});
    }
    return all;
  }

 private:
  [[nodiscard]] bool splits(const std::string& name, const std::string& size) const {
    std::map<std::string_view, std::string_view> bySize;
    return std::ranges::any_of(cases_, [&](const Case* timed) {
      return bySize.try_emplace(valueOf(*timed, size), valueOf(*timed, name)).first->second !=
             valueOf(*timed, name);
    });
  }

  std::vector<const Case*> cases_;
  std::vector<Argument> arguments_;
  std::map<std::string, std::set<std::string>> values_;
  std::optional<Route> route_;
};

}  // namespace

Run runOf(const std::vector<Case>& cases, std::string note, const Answers& answers) {
  std::map<std::string, Family> families;
  std::vector<std::string> order;
  for (const Case& each : cases) {
    if (!families.contains(each.family)) order.push_back(each.family);
    families[each.family].add(each);
  }
  Timings timings{answers};
  std::vector<std::string> sizeless;
  std::string label;
  for (const std::string& name : order) {
    const std::string size = families[name].sizeName(answers);
    if (!size.empty() && (label.empty() || !size.starts_with("arg"))) label = size;
    if (size.empty() || !families[name].addTo(timings, size, answers)) sizeless.push_back(name);
  }
  if (label.empty()) throw InputError{"none of its benchmarks has a size as an argument"};
  std::vector<std::string> notes{std::move(note)};
  if (!sizeless.empty())
    notes.push_back(fmt::format("Left out, for want of a size from 1 up: cases of {:.300}.",
                                fmt::format("{}", fmt::join(sizeless, ", "))));
  return std::move(timings).finish(label.starts_with("arg") ? "Size" : label, std::move(notes));
}

Case commandCase(std::string command, std::vector<Argument> parameters) {
  const auto isDigitAt = [&](std::size_t at) {
    return at < command.size() && command[at] >= '0' && command[at] <= '9';
  };
  for (const Argument& parameter : parameters) {
    if (sizeIn(parameter.value) == 0) continue;
    const std::string mark = fmt::format("{{{}}}", parameter.name);
    for (auto at = command.find(parameter.value); at != std::string::npos;
         at = command.find(parameter.value, at + 1)) {
      if (isDigitAt(at - 1) || isDigitAt(at + parameter.value.size())) continue;
      command.replace(at, parameter.value.size(), mark);
      at += mark.size() - 1;
    }
  }
  // A parameter that is a word stands in the command already.
  std::erase_if(parameters, [](const Argument& parameter) { return sizeIn(parameter.value) == 0; });
  return {std::move(command), std::move(parameters)};
}

}  // namespace breakeven::import
