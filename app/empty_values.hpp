#pragma once

#include <CLI/CLI.hpp>

namespace breakeven {

/// An unset variable in a script makes an empty value, which must not pass for an option that was left out.
inline void refuseEmptyValues(CLI::App& command) {
  const auto check = [](const std::string& value) { return value.empty() ? "its value is empty" : ""; };
  for (CLI::Option* option : command.get_options()) {
    if (option->get_items_expected_max() > 0) option->check(check);
  }
}

}  // namespace breakeven
