#include "core/commands/ledger.hpp"

#include <fmt/ranges.h>

#include "core/analysis/statistics.hpp"
#include "core/import/timings.hpp"
#include "core/model/answers.hpp"

namespace breakeven::commands {
namespace {

constexpr std::size_t kMostCurves = 24;

/// "kernel" and "compute" suggest a GPU, but a CPU's program prints them too.
bool saysWhose(const Path& printed) {
  const std::string name = lowerCase(printed.variant);
  const bool namesGpu = name.find("gpu") != std::string::npos || name.find("cuda") != std::string::npos;
  return namesGpu || !onGpu(printed.route);
}

/// "GPU (# blocks)" for "GPU (39 blocks)". The digit in "H2D" stays.
std::string withoutNumbers(std::string_view label) {
  std::string pattern;
  for (const char c : label) {
    const bool digit = c >= '0' && c <= '9';
    const bool inWord = !pattern.empty() && std::isalpha(static_cast<unsigned char>(pattern.back())) != 0 &&
                        pattern.back() != 'x';
    if (!digit || inWord) {
      pattern += c;
    } else if (!pattern.ends_with('#')) {
      pattern += '#';
    }
  }
  return pattern;
}

}  // namespace

Ledger::Ledger(std::vector<Program> programs, import::Answers answers)
    : programs_{std::move(programs)}, answers_{std::move(answers)}, records_(programs_.size()) {
  for (const Program& program : programs_)
    names_.insert({lowerCase(program.line), lowerCase(program.shown), lowerCase(program.name)});
}

void Ledger::add(std::size_t program, std::int64_t size, Call call) {
  Record& record = records_.at(program);
  record.worked = record.worked || call.status == Status::Ok;
  names_.merge(call.labels);
  call.labels.clear();
  for (Point& point : call.printed) {
    std::string& label = point.path.variant;
    if (std::ranges::count(record.printed, label, &Path::variant) > 0) continue;
    // A label that quotes the size, or a launch's shape, would start a new curve at every size.
    const auto isEarlierForm = [&](const Path& known) {
      const auto hasIt = [&](const Point& other) { return other.path.variant == known.variant; };
      return withoutNumbers(known.variant) == withoutNumbers(label) &&
             std::ranges::none_of(call.printed, hasIt);
    };
    const auto earlier = std::ranges::find_if(record.printed, isEarlierForm);
    if (earlier == record.printed.end()) {
      record.printed.push_back(point.path);
    } else {
      label = earlier->variant;
      record.changing.insert(label);
    }
  }
  record.calls[size].push_back(std::move(call));
}

std::span<const Call> Ledger::callsAt(std::size_t program, std::int64_t size) const {
  const auto& calls = records_.at(program).calls;
  const auto found = calls.find(size);
  return found == calls.end() ? std::span<const Call>{} : found->second;
}

std::optional<std::int64_t> Ledger::timedOutAt(std::size_t program) const {
  for (const auto& [size, calls] : records_.at(program).calls) {
    if (calls.back().timedOut) return size;
  }
  return std::nullopt;
}

bool Ledger::hasWorked(std::size_t program) const { return records_.at(program).worked; }

void Ledger::checkAnswers() const {
  for (const auto& [name, role] : answers_.roles) {
    if (names_.contains(name)) continue;
    throw InputError{
        fmt::format("a role is given to “{}”, but the commands and their output have only “{:.600}”", name,
                    fmt::format("{}", fmt::join(names_, "”, “")))};
  }
}

/// Of the several times that a CPU's or a GPU's program prints, one must be that processor's.
void Ledger::giveSide(const Program& program, std::vector<Curve>& curves) const {
  const Route side = program.route.value_or(Route::Unnamed);
  if (side == Route::Unnamed) return;
  const auto isOpen = [&](const Curve& curve) {
    return !saysWhose(curve.path) && !answers_.roleOf(curve.label);
  };
  for (Curve& curve : curves) {
    if (!onGpu(side) && isOpen(curve)) curve.path.route = Route::Unnamed;
  }
  const auto isOnSide = [&](const Curve& curve) {
    return curve.path.route != Route::Unnamed && onGpu(curve.path.route) == onGpu(side);
  };
  const auto open = std::ranges::find_if(curves, isOpen);
  if (std::ranges::any_of(curves, isOnSide) || open == curves.end()) return;
  const auto total = std::ranges::find_if(curves, [&](const Curve& curve) {
    return isOpen(curve) && import::hasWord(import::wordsOf(curve.label), {"total"});
  });
  if (total != curves.end()) {
    total->path.route = side;
    return;
  }
  std::vector<std::string> labels;
  labels.reserve(curves.size());
  for (const Curve& curve : curves) labels.push_back(curve.label);
  throw import::Doubt{fmt::format("'{}' prints the times “{}”, and it is not clear which to compare",
                                  program.shown, fmt::join(labels, "”, “")),
                      import::optionFor(open->label, onGpu(side) ? import::Role::Gpu : import::Role::Cpu) +
                          ", or the same for another"};
}

std::vector<Ledger::Curve> Ledger::curvesOf(std::size_t program) const {
  const Program& own = programs_[program];
  std::vector<Curve> curves;
  for (const Path& printed : records_[program].printed) {
    const bool changes = records_[program].changing.contains(printed.variant);
    curves.push_back({program,
                      printed.variant,
                      {printed.route, changes ? withoutNumbers(printed.variant) : printed.variant}});
  }
  if (curves.empty()) return {{program, "", {own.route.value_or(Route::Unnamed), own.name}}};
  if (curves.size() > 1) {
    giveSide(own, curves);
    return curves;
  }
  Path& only = curves.front().path;
  if (!own.answered && (saysWhose(only) || answers_.roleOf(only.variant))) return curves;
  const bool kernelOfGpu = only.route == Route::GpuResident && own.route == Route::GpuCopies;
  if (!kernelOfGpu) only.route = own.route.value_or(only.route);
  // That it is only a kernel's time must stay in sight.
  if (only.route != Route::GpuResident) only.variant = own.name;
  return curves;
}

std::vector<Ledger::Curve> Ledger::curves() const {
  std::vector<Curve> all;
  for (std::size_t program = 0; program < programs_.size(); ++program)
    std::ranges::move(curvesOf(program), std::back_inserter(all));
  if (all.size() > kMostCurves) {
    throw InputError{
        fmt::format("the programs print over {} different labels; time the whole process, or print the "
                    "same labels at every size",
                    kMostCurves)};
  }
  const std::vector<Curve> unqualified = all;
  const auto nameOf = [](const Curve& curve) { return lowerCase(curve.path.variant); };
  for (Curve& curve : all) {
    const bool shared = std::ranges::count(unqualified, nameOf(curve), nameOf) > 1;
    if (shared && !curve.label.empty())
      curve.path.variant = programs_[curve.program].name + ": " + curve.label;
  }
  std::erase_if(
      all, [&](const Curve& curve) { return answers_.roleOf(curve.path.variant) == import::Role::Ignore; });
  std::ranges::stable_sort(all, {}, [](const Curve& curve) { return import::rankOf(curve.path); });
  return all;
}

std::vector<Path> Ledger::paths() const {
  std::vector<Path> paths;
  for (const Curve& curve : curves()) paths.push_back(curve.path);
  return paths;
}

Point Ledger::pointOf(const Curve& curve, std::int64_t size) const {
  Point point{.path = curve.path, .settings = {{"size", size}}, .machine = std::string{kLocalMachine}};
  const auto gap = [&](Status status, const std::string& reason) {
    point.status = status;
    point.reason = reason;
    return point;
  };
  std::vector<std::pair<double, Phases>> samples;
  for (const Call& call : callsAt(curve.program, size)) {
    if (call.status != Status::Ok) return gap(call.status, call.reason);
    if (curve.label.empty()) samples.emplace_back(call.seconds, Phases{});
    for (const Point& printed : call.printed) {
      if (printed.path.variant != curve.label) continue;
      if (!printed.ok()) return gap(printed.status, printed.reason);
      samples.emplace_back(printed.timing.median, printed.phases);
    }
  }
  if (samples.empty()) return gap(Status::Skipped, "the program printed no such time");
  std::vector<double> seconds(samples.size());
  std::ranges::transform(samples, seconds.begin(), &std::pair<double, Phases>::first);
  point.timing = summarise(seconds);
  point.noisy = isNoisy(seconds);
  point.wholeProcess = curve.label.empty();
  std::ranges::sort(samples, {}, &std::pair<double, Phases>::first);
  point.phases = samples[samples.size() / 2].second;
  return point;
}

std::vector<Point> Ledger::pointsAt(std::int64_t size) const {
  std::vector<Point> points;
  for (const Curve& curve : curves()) points.push_back(pointOf(curve, size));
  return points;
}

}  // namespace breakeven::commands
