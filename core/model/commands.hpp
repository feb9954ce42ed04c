#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakeven {

/// The user's own programs, and how to read what they print.
struct Commands {
  /// In each, {n} stands for the size.
  std::vector<std::string> lines;
  /// Where they run. Empty for the folder that Breakeven is in.
  std::string folder;
  /// For one call, in seconds.
  double timeLimit = 30;
  /// Takes the time of the whole process, whatever it prints.
  bool wholeProcess = false;
  // As --unit, --as and --compare give them.
  std::string unit;
  std::vector<std::string> roles;
  std::vector<std::string> compare;

  bool operator==(const Commands&) const = default;
};

constexpr std::string_view kSizeMark = "{n}";

/// Splits at spaces outside quotes, and expands nothing. Throws InputError for a quote that stays open in
/// `what`.
std::vector<std::string> splitWords(std::string_view line, std::string_view what);

/// The words to start at a size.
std::vector<std::string> wordsAt(std::string_view line, std::string_view size);

/// Throws InputError, naming the command, unless each can be swept without a shell.
void check(const Commands& commands);

}  // namespace breakeven
