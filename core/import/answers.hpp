#pragma once

// What the user says about a file, and the doubt that asks for it.

#include <filesystem>
#include <map>
#include <vector>

#include "core/base/ids.hpp"

namespace breakeven::import {

/// What a column holds. A curve that the rows name can be given one of the first three, or be ignored.
enum class Role : std::uint8_t {
  /// A curve's times: the CPU's, the GPU's, or nobody's.
  Cpu,
  Gpu,
  Time,
  Size,
  /// Parts of a GPU's time, and the whole of them.
  Upload,
  Kernel,
  Download,
  Overhead,
  Total,
  /// It tells the curves of a long table apart.
  Group,
  /// For each row: the unit, how many calls its times cover, and whether its result was right.
  Unit,
  Calls,
  Check,
  Ignore,
};

constexpr auto idsOf(Role /*unused*/) {
  return std::to_array<std::string_view>({"cpu", "gpu", "time", "size", "upload", "kernel", "download",
                                          "overhead", "total", "group", "unit", "calls", "check", "ignore"});
}

constexpr bool isPart(Role role) { return Role::Upload <= role && role <= Role::Overhead; }
constexpr bool isCurve(Role role) { return role <= Role::Time || role == Role::Total; }
constexpr bool isTimed(Role role) { return isPart(role) || isCurve(role); }

/// Of a time, or of a rate, which stands for the time of one unit of work.
struct Unit {
  /// Of a time; 0 for a rate, or if there is no unit.
  double seconds = 0;
  /// Of a rate: the work that it counts, such as "GB".
  std::string work;

  [[nodiscard]] bool known() const { return seconds > 0 || !work.empty(); }
  [[nodiscard]] double secondsOf(double value) const { return work.empty() ? value * seconds : 1 / value; }
  bool operator==(const Unit&) const = default;
};

/// Reads "ms", "GB/s" or "GFLOPS", in any letter case. Anything else is no unit.
Unit unitNamed(std::string_view text);

struct Answers {
  /// Of the columns that name none.
  Unit unit;
  /// By the name of a column or a curve, in lower case.
  std::map<std::string, Role> roles;
  /// The baseline's name and the challenger's, or nothing.
  std::vector<std::string> compare;
  /// Every name in `roles` must be in the file. Answers for several files need not.
  bool strict = true;

  [[nodiscard]] std::optional<Role> roleOf(std::string_view name) const;
};

/// From the command line's --unit, --as and --compare. Throws InputError.
Answers parseAnswers(const std::string& unit, const std::vector<std::string>& roles,
                     std::vector<std::string> compare);

/// The file can be read in more than one way.
struct Doubt : InputError {
  Doubt(const std::string& question, std::string answers)
      : InputError{question}, cause{question}, options{std::move(answers)} {}
  /// The same about a file.
  Doubt(const Doubt& doubt, const std::filesystem::path& in)
      : InputError{fmt::format("cannot open {}: {}", in.string(), doubt.cause)},
        file{in.filename().string()},
        cause{doubt.cause},
        options{doubt.options} {}

  [[nodiscard]] InputError forCommandLine() const {
    return InputError{fmt::format("{}; add {}", what(), options)};
  }

  std::string file;
  std::string cause;
  /// Those that settle it.
  std::string options;
};

constexpr const char* kUnitOptions = "--unit s, ms, us or ns, or a rate such as --unit GB/s";

/// "--as 'Launch count=size'", quoted for a shell.
std::string optionFor(std::string_view name, Role role);

}  // namespace breakeven::import
