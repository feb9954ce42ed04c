#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"

namespace breakeven {

/// An enumeration whose values have ids: `idsOf(E{})` lists them in declaration order.
template <class E>
concept Identified = requires(E value) { idsOf(value); };

template <Identified E>
constexpr std::string_view id(E value) {
  return idsOf(value).at(static_cast<std::size_t>(value));
}

template <Identified E>
constexpr auto allOf() {
  std::array<E, idsOf(E{}).size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<E>(i);
  return values;
}

template <class Choices>
InputError unknown(std::string_view what, std::string_view text, const Choices& choices) {
  return InputError{fmt::format("unknown {} '{}'; choose from {}", what, text, fmt::join(choices, ", "))};
}

template <Identified E>
E parseId(std::string_view text, std::string_view what) {
  const auto ids = idsOf(E{});
  const auto found = std::ranges::find(ids, text);
  if (found == ids.end()) throw unknown(what, text, ids);
  return static_cast<E>(found - ids.begin());
}

}  // namespace breakeven
