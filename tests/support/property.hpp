#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace breakeven::testing {

/// Checks a property on generated cases, the same ones in every run.
inline void forAll(const auto& property, int cases = 300) {
  rc::detail::TestParams parameters;
  parameters.seed = 2027;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Uniform from `first` to `last`, however early in the run the case is.
inline std::int64_t anyFrom(std::int64_t first, std::int64_t last) {
  return *rc::gen::resize(100, rc::gen::inRange(first, last + 1));
}

}  // namespace breakeven::testing
