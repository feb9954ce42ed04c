#pragma once

#include <chrono>

namespace breakeven {

/// Host wall time in seconds, from an arbitrary start.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class Action>
double secondsOf(const Action& action) {
  const double start = now();
  action();
  return now() - start;
}

}  // namespace breakeven
