#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace breakeven {

/// Calls `tick` at intervals, on a thread of its own, for as long as it lives.
inline std::jthread every(double seconds, std::function<void()> tick) {
  return std::jthread{[seconds, tick = std::move(tick)](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock{mutex};
    while (!never.wait_for(lock, stop, std::chrono::duration<double>{seconds},
                           [&] { return stop.stop_requested(); }))
      tick();
  }};
}

}  // namespace breakeven
