#pragma once

// To JSON and back. A type lists its fields once, in `fieldsOf`, for both directions.

#include <variant>

#include <nlohmann/json.hpp>

#include "core/base/ids.hpp"

namespace breakeven {

using Json = nlohmann::ordered_json;

/// Throws InputError, naming the line, for text that is no JSON or is nested too deeply.
nlohmann::json parseJson(std::string_view text);
std::string dump(const Json& json, int indent = -1);
/// Throws InputError unless the fields "format" and "version" are these.
void checkFormat(const nlohmann::json& json, std::string_view format, std::string_view what, int version);

// A field is required, or else left out while it has its default value.
constexpr bool kRequired = true;

template <class T>
constexpr bool kIsList = requires(T list) { list.emplace_back(); };
template <class T>
constexpr bool kIsOptional = requires(T maybe) { maybe.has_value(); };
/// It is written as its `id`.
template <class T>
constexpr bool kIsText = requires(T value) { parseInto(std::string_view{}, value); };
/// A map of numbers and texts.
template <class T>
constexpr bool kIsSettings = requires { typename T::mapped_type; };
template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

/// The value is left as it is; only `fieldsOf` needs it writable.
template <class T>
Json encode(T& value) {
  if constexpr (kIsPlain<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T> || kIsText<T>) {
    return id(value);
  } else if constexpr (kIsOptional<T>) {
    return value ? encode(*value) : Json{};
  } else if constexpr (kIsList<T>) {
    Json list = Json::array();
    for (auto& item : value) list.push_back(encode(item));
    return list;
  } else if constexpr (kIsSettings<T>) {
    Json object = Json::object();
    for (const auto& [name, each] : value)
      object[name] = std::visit([](const auto& held) { return Json(held); }, each);
    return object;
  } else {
    static const Json defaults = [] {
      T blank;
      Json all = Json::object();
      fieldsOf(blank, [&]<class Field>(const std::string& name, Field& field, bool required = false) {
        if constexpr (kIsPlain<Field>) all[name] = required ? Json{} : Json(field);
      });
      return all;
    }();
    Json object = Json::object();
    fieldsOf(value, [&]<class Field>(const std::string& name, Field& field, bool required = false) {
      if constexpr (kIsPlain<Field>) {
        if (defaults.value(name, Json{}) != field) object[name] = field;
      } else if (required || !(field == Field{})) {
        object[name] = encode(field);
      }
    });
    return object;
  }
}

/// Throws InputError with the trail of field names that leads to the damage.
template <class T>
void decode(const nlohmann::json& json, T& value) {
  if constexpr (kIsPlain<T>) {
    if (std::is_integral_v<T> && json.is_number_float()) throw InputError{"must be a whole number"};
    json.get_to(value);
  } else if constexpr (std::is_enum_v<T>) {
    value = parseId<T>(json.get<std::string>(), "value");
  } else if constexpr (kIsText<T>) {
    parseInto(json.get<std::string>(), value);
  } else if constexpr (kIsOptional<T>) {
    typename T::value_type held;
    decode(json, held);
    value = std::move(held);
  } else if constexpr (kIsList<T>) {
    if (!json.is_array()) throw InputError{"must be a list"};
    for (const auto& item : json) decode(item, value.emplace_back());
  } else if (!json.is_object()) {
    throw InputError{"must be an object"};
  } else if constexpr (kIsSettings<T>) {
    for (const auto& [name, each] : json.items()) {
      using Setting = T::mapped_type;
      value[name] = each.is_string() ? Setting{std::string{}} : Setting{};
      std::visit([&source = each](auto& held) { decode(source, held); }, value[name]);
    }
  } else {
    fieldsOf(value, [&](const std::string& name, auto& field, bool required = false) {
      const auto found = json.find(name);
      try {
        if (found != json.end()) return decode(*found, field);
        if (required) throw InputError{"is missing"};
      } catch (const nlohmann::json::type_error&) {
        throw InputError{fmt::format("{}: has the wrong type", name)};
      } catch (const InputError& error) {
        throw InputError{fmt::format("{}: {}", name, error.what())};
      }
    });
  }
}

}  // namespace breakeven
