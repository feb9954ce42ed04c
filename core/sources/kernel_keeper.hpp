#pragma once

#include "core/measure/point_store.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// Keeps the user's kernel on the bench, and compiles it again only when it has changed.
class KernelKeeper {
 public:
  KernelKeeper(Bench& bench, PointStore& store) : bench_{bench}, store_{store} {}

  /// With `live`, it also checks the kernel on the GPU. Returns what there is to say of it.
  std::string keep(const WorkloadInfo& workload, const OwnKernel& kernel, bool live, const Steering& steering,
                   const Source::Send& send) {
    const Kept wanted{kernel, workload.id, live};
    if (kept_ == wanted) return note_;
    forget();
    store_.forget(isOwn);
    send(Progress{"compiling and checking " + kernel.name, 0, 0});
    note_ = bench_.adopt(workload, kernel, live, steering);
    kept_ = wanted;
    return note_;
  }

  void forget() { kept_.reset(); }

 private:
  struct Kept {
    OwnKernel kernel;
    std::string workload;
    bool live = false;

    bool operator==(const Kept&) const = default;
  };

  Bench& bench_;
  PointStore& store_;
  std::optional<Kept> kept_;
  std::string note_;
};

}  // namespace breakeven
