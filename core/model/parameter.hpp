#pragma once

#include <vector>

#include "core/base/units.hpp"
#include "core/model/path.hpp"
#include "core/model/settings.hpp"

namespace breakeven {

/// One input of a workload. Controls, options, help and validation all come from this.
struct Parameter {
  enum class Kind : std::uint8_t { Count, Bytes, Choice, File };
  /// The paths whose time it can change. Points of other paths survive a change.
  enum class Scope : std::uint8_t { All, Gpu, Threaded };

  std::string id;
  std::string label;
  std::string help;
  Kind kind = Kind::Count;
  Value initial = std::int64_t{1};
  /// Every choice, or the numbers that the window offers.
  std::vector<Value> offered;
  std::int64_t most = kLargestQuantity;
  /// The word for 0, such as "all". Without one, 0 is refused.
  std::string zeroWord;
  Scope scope = Scope::All;
  /// Rarely used: the window folds it away.
  bool folded = false;
  /// It counts passes of the same work, so a short run foretells a long one.
  bool repeats = false;
  /// Its values that matter are powers of two, so an axis marks those.
  bool binary = false;
  /// How a sentence names a value, as in "{} operations per element", where "ID = {}" would mislead.
  std::string phrase;

  [[nodiscard]] bool numeric() const { return kind == Kind::Count || kind == Kind::Bytes; }
  [[nodiscard]] bool affects(Route route) const;
  /// Throws InputError unless the value is allowed.
  void check(const Value& value) const;
  [[nodiscard]] Value parse(std::string_view text) const;
  /// A text that `parse` reads back exactly.
  [[nodiscard]] std::string text(const Value& value) const;
  /// A rounded number for reading.
  [[nodiscard]] std::string format(double value) const;
};

}  // namespace breakeven
