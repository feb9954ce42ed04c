#include "core/base/units.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace breakeven {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

double takeNumber(std::string_view& text) {
  take(text, "");
  double value = NAN;
  const char* first = std::to_address(text.begin());
  const char* last = std::from_chars(first, first + text.size(), value).ptr;
  text.remove_prefix(static_cast<std::size_t>(last - first));
  return value;
}

double takeFactor(std::string_view& text) {
  double value = takeNumber(text);
  if (take(text, "^")) {
    const double exponent = takeNumber(text);
    value = value >= 0 && !std::isnan(exponent) ? std::pow(value, exponent) : NAN;
  }
  int power = 1;
  for (const char* prefix : {"k", "m", "g", "t"}) {
    if (take(text, prefix)) {
      value *= std::pow(take(text, "i") ? 1024 : 1000, power);
      break;
    }
    ++power;
  }
  take(text, "b");
  return value;
}

std::string grouped(double value) {
  std::string digits = fmt::format("{:.0f}", value);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(static_cast<std::size_t>(at), ",");
  return digits;
}

std::string threeDigits(double value) {
  if (value >= 999.5) return grouped(value);
  return value >= 0.001 ? fmt::format("{:.3g}", value) : "0";
}

std::string scaled(double value, double step, std::span<const char* const> units) {
  std::size_t unit = 0;
  for (; value >= step - 0.5 && unit + 1 < units.size(); ++unit) value /= step;
  return threeDigits(value) + units[unit];
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

double secondsPer(std::string_view unit) {
  // The micro sign and the Greek letter look alike, and both are in use.
  static const std::vector<std::pair<double, std::vector<std::string_view>>> units{
      {1e-9, {"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}},
      {1e-6, {"us", "\u00b5s", "\u03bcs", "\u039cs", "usec", "micros", "microsecond", "microseconds"}},
      {1e-3, {"ms", "msec", "millis", "millisecond", "milliseconds"}},
      {1, {"s", "sec", "secs", "second", "seconds"}},
      {60, {"mins", "minutes"}},
      {3600, {"hours"}}};
  for (const auto& [seconds, names] : units) {
    if (std::ranges::find(names, unit) != names.end()) return seconds;
  }
  return 0;
}

double parseDuration(std::string_view text) {
  const std::string lower = lowerCase(text);
  std::string_view rest = lower;
  const double value = takeNumber(rest);
  take(rest, "");
  if (!(value >= 0 && value < 1e12) || (secondsPer(rest) == 0 && !(value == 0 && rest.empty()))) {
    throw InputError{fmt::format("'{}' is not a time; write it like 5us, 20ms or 1.5s", text)};
  }
  return value * secondsPer(rest);
}

std::int64_t parseQuantity(std::string_view text) {
  std::string lower = lowerCase(text);
  std::erase(lower, '_');

  std::string_view rest = lower;
  double value = takeFactor(rest);
  while (take(rest, "*") || take(rest, "x") || take(rest, "×")) value *= takeFactor(rest);

  // 0x100 is not meant as 0 times 100.
  if (!rest.empty() || std::isnan(value) || lower.starts_with("0x")) {
    throw InputError{fmt::format("'{}' is not a number; write it like 4096, 64k, 2^20, 1e8 or 4GiB", text)};
  }
  if (value < 0) throw InputError{fmt::format("'{}' is negative", text)};
  if (value > static_cast<double>(kLargestQuantity)) {
    throw InputError{fmt::format("'{}' is too large; the limit is 10^15", text)};
  }
  // Decimal fractions such as 1.1M miss the whole number by a rounding error.
  if (std::abs(value - std::round(value)) > value * 1e-15) {
    throw InputError{fmt::format("'{}' is not a whole number", text)};
  }
  return std::llround(value);
}

std::int64_t roundSize(double size) {
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(size)) - 1));
  return std::max<std::int64_t>(1, std::llround(std::round(size / unit) * unit));
}

std::string formatExact(std::int64_t value) {
  constexpr std::array<std::pair<std::int64_t, const char*>, 6> units{
      {{1'000'000'000, "G"}, {kGiB, "Gi"}, {1'000'000, "M"}, {kMiB, "Mi"}, {1000, "k"}, {kKiB, "Ki"}}};
  for (const auto& [step, suffix] : units) {
    if (value >= 10'000 && value % step == 0) return fmt::format("{}{}", value / step, suffix);
  }
  return std::to_string(value);
}

std::string formatCount(double value) {
  if (value < 9999.5) return grouped(value);
  return scaled(value, 1000, std::array{"", "k", "M", "G", "T"});
}

std::string formatBytes(double bytes) {
  return scaled(bytes, 1024, std::array{" B", " KiB", " MiB", " GiB", " TiB", " PiB"});
}

std::string formatTime(double seconds) {
  return scaled(seconds * 1e9, 1000, std::array{" ns", " µs", " ms", " s"});
}

std::string formatRatio(double ratio) {
  if (ratio >= 9.95) return grouped(ratio) + "×";
  return fmt::format("{:.{}f}×", ratio, ratio < 1.095 ? 2 : 1);
}

std::string formatRate(double perSecond, std::string_view unit) {
  return scaled(perSecond, 1000, std::array{" ", " k", " M", " G", " T", " P"}).append(unit);
}

}  // namespace breakeven
