#pragma once

#include <functional>

#include "core/measure/steering.hpp"
#include "core/measure/trial.hpp"
#include "kernels/cuda/runtime.hpp"

namespace breakeven::cuda {

/// Where a kernel writes the GPU's clock, in nanoseconds, as it starts and ends.
struct Stamp {
  unsigned long long start;
  unsigned long long end;
};

/// Takes timestamps while it lives: the host's clock around each CUDA call, and events around what the call
/// queues.
class Tracer {
 public:
  explicit Tracer(cudaStream_t stream);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { active = nullptr; }

  /// Null unless a call is being traced.
  static inline Tracer* active = nullptr;

  /// The timeline of the call of median length, out of a few.
  Timeline trace(Trial& trial, const Steering& steering);

  /// Without a stream, it is the host's work alone.
  void note(Activity activity, cudaStream_t stream, const std::function<void()>& work);
  /// For a kernel that is shorter than an event, and so reads the clock itself. Null once all are taken.
  Stamp* nextStamp();

 private:
  struct Marked {
    Activity activity;
    Event start = makeEvent();
    Event end = makeEvent();
    /// When the host's call returned.
    double queued = 0;
  };

  Timeline traceOne(Trial& trial);
  double eventOrigin();
  std::pair<double, unsigned long long> stampOrigin();

  cudaStream_t stream_;
  Event origin_ = makeEvent();
  DeviceMemory stamps_;
  PinnedMemory clock_;
  std::vector<Marked> marked_;
  std::size_t marks_ = 0;
  Index stamped_ = 0;
  bool selfStamping_ = false;
  double start_ = 0;
  Timeline timeline_;
};

/// Does the work, which for a GPU's activity is to queue something on the stream.
inline void traced(Activity activity, cudaStream_t stream, const auto& work) {
  if (Tracer::active == nullptr) return work();
  Tracer::active->note(activity, stream, work);
}

/// Queues a copy.
inline void copy(Activity direction, void* to, const void* from, Index bytes, cudaStream_t stream) {
  traced(direction, stream, [&] {
    check(cudaMemcpyAsync(to, from, static_cast<std::size_t>(bytes), cudaMemcpyDefault, stream));
  });
}

void launchClockReading(cudaStream_t stream, Stamp* stamp);

}  // namespace breakeven::cuda
