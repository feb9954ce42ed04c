#include "core/model/parameter.hpp"

#include <cctype>

namespace breakeven {

bool Parameter::affects(Route route) const {
  if (scope == Scope::Threaded) return route == Route::CpuParallel || route == Route::GpuPipelined;
  return scope == Scope::All || onGpu(route);
}

void Parameter::check(const Value& value) const {
  if (kind == Kind::File && std::holds_alternative<std::string>(value)) return;
  if (!numeric()) {
    if (std::ranges::find(offered, value) != offered.end()) return;
    std::vector<std::string> choices(offered.size());
    std::ranges::transform(offered, choices.begin(), [&](const Value& each) { return text(each); });
    throw unknown(id, text(value), choices);
  }
  const auto* count = std::get_if<std::int64_t>(&value);
  if (count == nullptr) throw InputError{fmt::format("{} must be a number, not '{}'", id, text(value))};
  const int least = zeroWord.empty() ? 1 : 0;
  if (*count < least) throw InputError{fmt::format("{} must be at least {}, not {}", id, least, *count)};
  if (*count > most) {
    throw InputError{fmt::format("{} must be at most {}, not {}", id, text(most), text(value))};
  }
}

Value Parameter::parse(std::string_view text) const {
  if (kind == Kind::File) return std::string{text};
  const std::string lower = lowerCase(text);
  Value value = lower;
  if (numeric()) {
    try {
      value = !zeroWord.empty() && lower == zeroWord ? 0 : parseQuantity(text);
    } catch (const InputError& error) {
      throw InputError{fmt::format("{}: {}", id, error.what())};
    }
  }
  check(value);
  return value;
}

std::string Parameter::text(const Value& value) const {
  if (const auto* word = std::get_if<std::string>(&value)) return *word;
  const auto count = std::get<std::int64_t>(value);
  if (count == 0 && !zeroWord.empty()) return zeroWord;
  std::string exact = formatExact(count);
  if (kind == Kind::Bytes) exact.insert(exact.find_last_of("0123456789") + 1, " ").append("B");
  return exact;
}

std::string Parameter::format(double value) const {
  return kind == Kind::Bytes ? formatBytes(value) : formatCount(value);
}

}  // namespace breakeven
