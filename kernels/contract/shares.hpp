#pragma once

#include <atomic>
#include <vector>

#include "kernels/contract/plan.hpp"

namespace breakeven {

/// Numbered blocks of work, as many for each member of a team. A member works through its own from the front,
/// which keeps its data in its cache from call to call, and then helps the others from the back. So a slow
/// core, such as an efficiency core or one that is shared with another program, does not hold up the rest.
class Shares {
 public:
  Shares(int members, Index blocks) : blocks_{blocks}, shares_(static_cast<std::size_t>(members)) {}

  /// Calls `body(owner, block)` for each block that `member` gets. It helps where `pays(owner, blocksLeft)`.
  void work(int member, const auto& pays, const auto& body) {
    for (Index block = 0; of(member).taken++ < blocks_; ++block) body(member, block);
    const int members = static_cast<int>(shares_.size());
    for (int step = 1; step < members; ++step) {
      const int owner = (member + step) % members;
      Share& share = of(owner);
      if (const Index left = blocks_ - share.taken; left <= 0 || !pays(owner, left)) continue;
      while (share.taken++ < blocks_) body(owner, blocks_ - ++share.takenByOthers);
    }
  }

 private:
  /// A cache line each, so that members do not get in each other's way.
  struct alignas(128) Share {
    std::atomic<Index> taken = 0;
    std::atomic<Index> takenByOthers = 0;
  };

  Share& of(int member) { return shares_[static_cast<std::size_t>(member)]; }

  Index blocks_;
  std::vector<Share> shares_;
};

}  // namespace breakeven
