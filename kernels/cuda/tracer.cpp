#include "kernels/cuda/tracer.hpp"

#include <cmath>

#include "core/measure/clock.hpp"

namespace breakeven::cuda {
namespace {

constexpr std::size_t kMostSpans = 4096;
constexpr Index kMostStamps = 2048;
constexpr std::size_t kStampBytes = kMostStamps * sizeof(Stamp);

/// Whole nanoseconds keep a saved run short.
double rounded(double seconds) { return std::round(std::max(seconds, 0.0) * 1e9) / 1e9; }

}  // namespace

Tracer::Tracer(cudaStream_t stream)
    : stream_{stream}, stamps_{allocateDevice(kStampBytes)}, clock_{allocatePinned(sizeof(Stamp))} {
  timeline_.spans.reserve(kMostSpans);
}

void Tracer::note(Activity activity, cudaStream_t stream, const std::function<void()>& work) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  if (stream != nullptr) check(cudaStreamIsCapturing(stream, &capture));
  timeline_.truncated = timeline_.spans.size() + marks_ >= kMostSpans;
  if (capture != cudaStreamCaptureStatusNone || timeline_.truncated) return work();

  const bool marks = !onHost(activity) && !(activity == Activity::Compute && selfStamping_);
  if (marks && marks_ == marked_.size()) marked_.push_back({activity});
  if (marks) check(cudaEventRecord(marked_[marks_].start.get(), stream));
  const double start = now();
  work();
  const Activity call = onHost(activity)                ? activity
                        : activity == Activity::Compute ? Activity::Launch
                                                        : Activity::Copy;
  timeline_.spans.push_back({call, start - start_, now() - start_});
  if (!marks) return;
  check(cudaEventRecord(marked_[marks_].end.get(), stream));
  marked_[marks_].queued = timeline_.spans.back().end;
  marked_[marks_++].activity = activity;
}

Stamp* Tracer::nextStamp() {
  selfStamping_ = true;
  return stamped_ < kMostStamps ? reinterpret_cast<Stamp*>(stamps_.get()) + stamped_++ : nullptr;
}

// Each of the GPU's two clocks is set against the host's by watching for a reading to arrive.
double Tracer::eventOrigin() {
  check(cudaEventRecord(origin_.get(), stream_));
  while (!hasHappened(origin_)) {
  }
  return now();
}

std::pair<double, unsigned long long> Tracer::stampOrigin() {
  volatile auto& reading = reinterpret_cast<Stamp*>(clock_.get())->end;
  reading = 0;
  launchClockReading(stream_, reinterpret_cast<Stamp*>(clock_.get()));
  for (const double deadline = now() + 1; reading == 0 && now() < deadline;) {
  }
  const double seen = now();
  check(cudaStreamSynchronize(stream_));
  return {seen, static_cast<unsigned long long>(reading)};
}

Timeline Tracer::traceOne(Trial& trial) {
  if (trial.needsSettling()) trial.settle();
  check(cudaMemsetAsync(stamps_.get(), 0, kStampBytes, stream_));
  const auto [stampSeen, stampZero] = stampOrigin();
  const double eventSeen = eventOrigin();
  timeline_.spans.clear();
  marks_ = 0;
  stamped_ = 0;
  active = this;
  start_ = now();
  trial.call();
  timeline_.seconds = rounded(now() - start_);
  active = nullptr;
  check(cudaDeviceSynchronize());

  Timeline timeline = timeline_;
  for (const auto& [activity, start, end, queued] : std::span{marked_}.first(marks_)) {
    Span& span =
        timeline.spans.emplace_back(Span{activity, eventSeen - start_ + secondsBetween(origin_, start),
                                         eventSeen - start_ + secondsBetween(origin_, end)});
    // An idle GPU passes the first event at once, while the host is still launching the kernel.
    if (activity == Activity::Compute && queued < span.end) span.start = std::max(span.start, queued);
  }
  std::vector<Stamp> stamps(kMostStamps);
  check(cudaMemcpy(stamps.data(), stamps_.get(), kStampBytes, cudaMemcpyDeviceToHost));
  const auto timeOf = [&](unsigned long long reading) {
    return stampSeen - start_ + (1e-9 * static_cast<double>(reading - stampZero));
  };
  for (const auto& [start, end] : stamps) {
    if (end != 0) timeline.spans.push_back({Activity::Compute, timeOf(start), timeOf(end)});
  }
  timeline.truncated = timeline.truncated || stamps.back().end != 0;
  for (Span& span : timeline.spans)
    span = {span.activity, rounded(span.start), rounded(std::max(span.start, span.end))};
  return timeline;
}

Timeline Tracer::trace(Trial& trial, const Steering& steering) {
  trial.wake();
  // The first call makes the events, and captures any graph.
  traceOne(trial);
  std::vector<Timeline> calls;
  for (const double end = now() + 0.05; calls.empty() || (calls.size() < 15 && now() < end);) {
    steering.checkpoint();
    calls.push_back(traceOne(trial));
  }
  std::ranges::sort(calls, {}, &Timeline::seconds);
  return calls[(calls.size() - 1) / 2];
}

}  // namespace breakeven::cuda
