#pragma once

#include <algorithm>
#include <atomic>

#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include "core/measure/steering.hpp"
#include "kernels/contract/plan.hpp"

namespace breakeven {

/// Up to `size` of TBB's threads. A team of one runs on the caller's thread and never touches TBB.
class Team {
 public:
  /// The threads that this process may use; affinity and container quotas count.
  static int everyone() {
    static const int count = tbb::info::default_concurrency();
    return count;
  }

  explicit Team(int size = everyone(), const Steering* steering = nullptr)
      : size_{size}, steering_{steering} {}

  [[nodiscard]] int size() const { return size_; }
  /// For work within one member.
  [[nodiscard]] Team alone() const { return Team{1, steering_}; }
  /// Long work calls this now and then, so that it can be cancelled.
  void checkpoint() const {
    if (steering_ != nullptr) steering_->checkpoint();
  }

  /// Wakes the members, each on a CPU of its own. Left alone, the system often wakes a thread on its waker's
  /// CPU and takes milliseconds to move it, in which time the team runs at half its speed.
  void gather() const;

  /// Calls `body(member)` for each of `members`, at most `size`. A member keeps its thread, and so its cache.
  void each(int members, const auto& body) const {
    if (members == 1) {
      body(0);
    } else {
      tbb::parallel_for(0, members, body, tbb::static_partitioner{});
    }
  }

  /// Calls `body(range)` once a member, with equal shares of `count` that start at multiples of `grain`.
  void split(Index count, Index grain, const auto& body) const {
    const Index share = roundUp(divideUp(count, size_), grain);
    each(static_cast<int>(divideUp(count, share)),
         [&](int member) { body(Range{member * share, std::min(share, count - (member * share))}); });
  }

  /// Deals out ranges of `block` to whoever is free, and stops between two if the job is cancelled.
  void deal(Index count, Index block, const auto& body) const {
    std::atomic<Index> next = 0;
    each(static_cast<int>(std::clamp<Index>(divideUp(count, block), 1, size_)), [&](int /*member*/) {
      for (Index first = next.fetch_add(block); first < count; first = next.fetch_add(block)) {
        checkpoint();
        body(Range{first, std::min(block, count - first)});
      }
    });
  }

 private:
  int size_;
  const Steering* steering_;
};

/// The most threads that a job may use.
inline int threadsOf(const Settings& settings) {
  const Index asked = settings.contains("threads") ? number(settings, "threads") : 0;
  return asked == 0 ? Team::everyone() : static_cast<int>(std::min<Index>(asked, Team::everyone()));
}

}  // namespace breakeven
