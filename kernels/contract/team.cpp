#include "kernels/contract/team.hpp"

#include <mutex>
#include <thread>

#include "core/system/system.hpp"

namespace breakeven {

void Team::gather() const {
  if (size_ == 1) return;
  // Every thread comes, since TBB decides which of them a smaller team gets.
  const int threads = everyone();
  const auto caller = std::this_thread::get_id();
  const double deadline = now() + 5e-3;
  std::mutex mutex;
  std::vector<int> taken{system::currentCpu()};
  std::atomic<int> arrived = 0;
  each(threads, [&](int /*member*/) {
    if (std::this_thread::get_id() != caller) {
      // Sleeping on the lock would mean being woken somewhere else again.
      while (!mutex.try_lock()) std::this_thread::yield();
      const std::scoped_lock lock{std::adopt_lock, mutex};
      if (std::ranges::count(taken, system::currentCpu()) > 0) system::leaveCpus(taken);
      taken.push_back(system::currentCpu());
    }
    for (++arrived; arrived < threads && now() < deadline;) std::this_thread::yield();
  });
}

}  // namespace breakeven
