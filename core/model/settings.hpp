#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>

namespace breakeven {

using Value = std::variant<std::int64_t, std::string>;
/// Parameter values by parameter id.
using Settings = std::map<std::string, Value, std::less<>>;

inline std::int64_t number(const Settings& settings, const std::string& id) {
  return std::get<std::int64_t>(settings.at(id));
}

/// A number that not every workload has, and 0 where it has none.
inline double amountOf(const Settings& settings, const std::string& id) {
  return settings.contains(id) ? static_cast<double>(number(settings, id)) : 0;
}

inline const std::string& choice(const Settings& settings, const std::string& id) {
  return std::get<std::string>(settings.at(id));
}

/// Whether a choice is present and has this value.
inline bool chosen(const Settings& settings, const std::string& id, const std::string& value) {
  return settings.contains(id) && choice(settings, id) == value;
}

inline Settings with(Settings settings, const std::string& id, Value value) {
  settings[id] = std::move(value);
  return settings;
}

}  // namespace breakeven
