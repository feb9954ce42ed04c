#pragma once

#include <gtest/gtest.h>

#include "core/base/errors.hpp"

namespace breakeven::testing {

/// The message of the InputError that an action throws.
inline std::string refusal(const auto& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(it was accepted)";
}

inline ::testing::AssertionResult mentions(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "\"" << part << "\" is not in: " << text;
}

}  // namespace breakeven::testing
