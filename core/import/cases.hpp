#pragma once

// What the benchmark tools have in common.

#include <charconv>

#include "core/import/answers.hpp"
#include "core/model/run.hpp"

namespace breakeven::import {

constexpr const char* kHyperfineNote = "The times are hyperfine's, of whole processes with their start-up.";
constexpr const char* kNvbenchNote = "The times are nvbench's cold means, taken on the GPU.";

struct Argument {
  std::string name;
  std::string value;
  /// It may be the tool's own option, so it is a size only if nothing else varies.
  bool optional = false;
};

/// One timed case, whichever tool ran it.
struct Case {
  std::string family;
  std::vector<Argument> arguments;
  double seconds = 0;
  /// Why it has no time.
  std::string reason;
  /// If the tool says so. Else the name may.
  std::optional<Route> route;
};

/// In each family, the size is the whole-numbered argument with the most values. Others that tell two cases
/// of one size apart name the curve.
Run runOf(const std::vector<Case>& cases, std::string note, const Answers& answers);

/// A command that hyperfine ran, with {NAME} in place of each parameter's value.
Case commandCase(std::string command, std::vector<Argument> parameters);

template <class T>
std::optional<T> numberIn(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

}  // namespace breakeven::import
