#pragma once

#include "core/analysis/curve.hpp"

namespace breakeven {

/// A size from which each element costs much more, and goes on doing so.
struct Cliff {
  Path path;
  double size = 0;
  /// The highest cost per element beyond the cliff, over the cost before it.
  double factor = 0;
  /// "VRAM", a cache such as "L2 cache", or empty if the cause is unknown.
  std::string cause;
  /// The capacity that the data outgrew.
  double bytes = 0;

  [[nodiscard]] bool isVram() const { return cause == "VRAM"; }
};

/// The index of the last point before each jump in cost per element that no later point takes back.
std::vector<std::size_t> jumpsOf(const Curve& curve);

/// The jumps that at least two points confirm, named after the capacity that the data outgrew.
std::vector<Cliff> cliffsOf(const Run& run, const Path& path);

}  // namespace breakeven
