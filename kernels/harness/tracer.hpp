#pragma once

#include "core/measure/steering.hpp"
#include "core/measure/trial.hpp"
#include "kernels/harness/gpu.hpp"

namespace breakeven {

/// Takes timestamps: the host's clock around each call to the device, and events around what the call queues.
class Tracer {
 public:
  explicit Tracer(Gpu& gpu);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { gpu_.probes.tracer = nullptr; }

  /// The timeline of the call of median length, out of a few.
  Timeline trace(Trial& trial, const Steering& steering);

  /// Without a queue, it is the host's work alone.
  void note(Activity activity, Queue* queue, const std::function<void()>& work);

  /// For a kernel that is shorter than an event, and so reads the GPU's clock itself: where it writes the
  /// readings at its start and its end. Nothing once all are taken, or on a device without that clock.
  std::optional<Address> nextStamp();

  /// While it lives, a tracer takes no notes.
  class Unheard {
   public:
    explicit Unheard(Tracer* tracer) : tracer_{tracer} {
      if (tracer_ != nullptr) tracer_->listening_ = false;
    }
    Unheard(const Unheard&) = delete;
    Unheard& operator=(const Unheard&) = delete;
    ~Unheard() {
      if (tracer_ != nullptr) tracer_->listening_ = true;
    }

   private:
    Tracer* tracer_;
  };

 private:
  struct Marked {
    Activity activity;
    std::unique_ptr<Event> start;
    std::unique_ptr<Event> end;
    /// When the host's call returned.
    double queued = 0;
  };

  /// A reading of the GPU's clock, and when the host saw it.
  struct Sighting {
    double seen = 0;
    std::uint64_t reading = 0;
  };

  Timeline traceOne(Trial& trial);
  double eventOrigin();
  Sighting stampOrigin();
  void addMarked(double origin, Timeline& timeline) const;
  void addStamped(const Sighting& origin, Timeline& timeline) const;

  Gpu& gpu_;
  std::unique_ptr<Event> origin_;
  /// Both are null on a device without a clock.
  std::unique_ptr<Memory> stamps_;
  std::unique_ptr<Memory> clock_;
  std::vector<Marked> marked_;
  std::size_t marks_ = 0;
  Index stamped_ = 0;
  bool selfStamping_ = false;
  bool listening_ = true;
  double start_ = 0;
  Timeline timeline_;
};

/// Does the work, which for a GPU's activity is to put something into the queue.
inline void traced(const Gpu& gpu, Activity activity, Queue* queue, const auto& work) {
  if (gpu.probes.tracer == nullptr) return work();
  gpu.probes.tracer->note(activity, queue, work);
}

inline void queueUpload(const Gpu& gpu, Queue& queue, Address to, const void* from, Index bytes) {
  traced(gpu, Activity::Upload, &queue, [&] { queue.upload(to, from, bytes); });
}

inline void queueDownload(const Gpu& gpu, Queue& queue, void* to, Address from, Index bytes) {
  traced(gpu, Activity::Download, &queue, [&] { queue.download(to, from, bytes); });
}

}  // namespace breakeven
