// One thread makes every CUDA call and polls for progress. The team copies between ordinary memory and two
// rings of pinned slots, while the GPU's copy engines and its multiprocessors work on other tiles.

#include <utility>

#include "kernels/contract/team.hpp"
#include "kernels/cuda/schedule.hpp"
#include "kernels/cuda/throttling.hpp"
#include "kernels/cuda/trials.hpp"

namespace breakeven::cuda {
namespace {

constexpr Index kSlots = 6;
constexpr Index kSlotBytes = Device::kStagingBytes / (2 * kSlots);

/// One direction of the bus: its chunks, its stream, its pinned slots and how far it has got.
struct Lane {
  Lane(const std::vector<Chunk>& laneChunks, std::byte* laneSlots) : chunks{laneChunks}, slots{laneSlots} {
    for (Index i = 0; i < kSlots; ++i) events.push_back(makeEvent(cudaEventDisableTiming));
  }

  [[nodiscard]] Index count() const { return std::ssize(chunks); }
  [[nodiscard]] const Chunk& chunk(Index i) const { return chunks[static_cast<std::size_t>(i)]; }
  [[nodiscard]] std::byte* slot(Index i) const { return slots + (i % kSlots * kSlotBytes); }
  [[nodiscard]] const Event& event(Index i) const { return events[static_cast<std::size_t>(i % kSlots)]; }
  void poll() {
    while (arrived < queued && hasHappened(event(arrived))) ++arrived;
  }

  const std::vector<Chunk>& chunks;
  std::byte* slots;
  Stream stream = makeStream();
  std::vector<Event> events;
  Index queued = 0;
  Index arrived = 0;
};

class PipelineTrial final : public Trial {
 public:
  PipelineTrial(const Assignment& assignment, const Tiling& tiling)
      : task_{assignment},
        depth_{tiling.depth},
        gpu_{assignment.device, assignment.steering, false},
        kernel_{assignment.factory(assignment.job, gpu_)},
        team_{threadsOf(assignment.job.settings)},
        schedule_{assignment.job.plan, tiling, assignment.host,
                  std::clamp(roundUp(static_cast<Index>(assignment.job.plan.work().footprint) / 16, 4096),
                             512 * kKiB, kSlotBytes)},
        up_{schedule_.uploads, assignment.device.staging()},
        down_{schedule_.downloads, assignment.device.staging() + (kSlots * kSlotBytes)} {
    for (Index i = 0; i < depth_; ++i) computed_.push_back(makeEvent(cudaEventDisableTiming));
  }

  PipelineTrial(const PipelineTrial&) = delete;
  PipelineTrial& operator=(const PipelineTrial&) = delete;
  // An interrupted call may have left work queued on memory that is about to be reused.
  ~PipelineTrial() override { static_cast<void>(cudaDeviceSynchronize()); }

  void load() override {
    for (std::size_t i = 0; i < schedule_.rings.size(); ++i) {
      check(cudaMemsetAsync(schedule_.rings[i].get(), kPoison,
                            static_cast<std::size_t>(schedule_.ringBytes[i]), gpu_.stream()));
    }
    gpu_.wait();
  }

  void wake() override { team_.gather(); }

  void call() override {
    up_.queued = up_.arrived = down_.queued = down_.arrived = launched_ = unpacked_ = 0;
    while (launched_ < tileCount() || unpacked_ < down_.count()) {
      task_.steering.checkpoint();
      up_.poll();
      down_.poll();
      const Range packing = nextUploads();
      stage(packing, {unpacked_, down_.arrived - unpacked_});
      unpacked_ = down_.arrived;
      launchReadyTiles();
      for (Index i = packing.first; i < packing.end(); ++i) {
        queue(up_, Phase::Upload);
        launchReadyTiles();
      }
      queueDownloads();
    }
    if (down_.count() == 0) gpu_.wait();
  }

  std::optional<Phases> instrumentedCall() override {
    instrumented_ = true;
    call();
    instrumented_ = false;
    Phases phases{.overlapped = true};
    for (const auto& [phase, start, end] : std::exchange(marks_, {})) {
      phases[phase] += secondsBetween(start, end) - task_.device.eventCost();
    }
    return phases;
  }

  void describe(Point& point) const override {
    point.kernel = fmt::format("{}, in {} tile{} staged by {} thread{}", kernel_.name, tileCount(),
                               tileCount() == 1 ? "" : "s", team_.size(), team_.size() == 1 ? "" : "s");
    point.blas = kernel_.blas;
    point.vramLimit = task_.budgeted ? task_.vramLimit : 0;
    point.overflow = std::max(0.0, task_.job.plan.work().footprint - task_.vramLimit);
  }

  [[nodiscard]] bool throttled() const override { return isThrottled(task_.job); }

 private:
  struct Mark {
    Phase phase;
    Event start;
    Event end;
  };

  [[nodiscard]] Index tileCount() const { return std::ssize(schedule_.tiles); }
  [[nodiscard]] const Event& computed(Index tile) const {
    return computed_[static_cast<std::size_t>(tile % depth_)];
  }

  /// A tile reuses the VRAM of the one `depth_` before it, whose results must have left.
  [[nodiscard]] bool hasRoom(Index tile) const {
    return down_.arrived == down_.count() || tile < down_.chunk(down_.arrived).tile + depth_;
  }

  /// Few at a time, so that the bus never waits for a long round of packing.
  [[nodiscard]] Range nextUploads() const {
    Range next{up_.queued, 0};

    while (next.count < 2 && next.end() < std::min(up_.count(), up_.arrived + kSlots) &&
           hasRoom(up_.chunk(next.end()).tile)) {
      ++next.count;
    }
    return next;
  }

  void stage(Range packing, Range unpacking) const {
    constexpr Index kPart = 128 * kKiB;
    const Index count = packing.count + unpacking.count;
    if (count == 0) return;
    const auto chunkOf = [&](Index job) {
      return job < packing.count ? std::pair{&up_, packing.first + job}
                                 : std::pair{&down_, unpacking.first + job - packing.count};
    };
    Index parts = 0;
    for (Index job = 0; job < count; ++job) {
      const auto [lane, index] = chunkOf(job);
      parts = std::max(parts, divideUp(lane->chunk(index).bytes.count, kPart));
    }
    const auto stagePart = [&](Range one) {
      const auto [lane, index] = chunkOf(one.first / parts);
      const Chunk& chunk = lane->chunk(index);
      const Index first = one.first % parts * kPart;
      chunk.transfer(lane->slot(index), {first, std::min(kPart, chunk.bytes.count - first)}, lane == &up_);
    };
    traced(Activity::Stage, nullptr, [&] { team_.deal(count * parts, 1, stagePart); });
  }

  void enqueue(Phase phase, cudaStream_t stream, const auto& work) {
    if (instrumented_)
      check(cudaEventRecord(marks_.emplace_back(Mark{phase, makeEvent(), makeEvent()}).start.get(), stream));
    work();
    if (instrumented_) check(cudaEventRecord(marks_.back().end.get(), stream));
  }

  void queue(Lane& lane, Phase phase) {
    const Chunk& chunk = lane.chunk(lane.queued);
    std::byte* from = lane.slot(lane.queued);
    std::byte* to = chunk.deviceBlock + chunk.bytes.first;
    if (phase == Phase::Download) std::swap(from, to);
    enqueue(phase, lane.stream.get(), [&] {
      copy(&lane == &up_ ? Activity::Upload : Activity::Download, to, from, chunk.bytes.count,
           lane.stream.get());
    });
    check(cudaEventRecord(lane.event(lane.queued++).get(), lane.stream.get()));
  }

  void launchReadyTiles() {
    const Index uploaded = up_.queued == up_.count() ? tileCount() : up_.chunk(up_.queued).tile;
    for (; launched_ < uploaded && hasRoom(launched_); ++launched_) {
      if (up_.queued > 0) check(cudaStreamWaitEvent(gpu_.stream(), up_.event(up_.queued - 1).get()));
      enqueue(Phase::Compute, gpu_.stream(),
              [&] { kernel_.run(schedule_.tiles[static_cast<std::size_t>(launched_)]); });
      check(cudaEventRecord(computed(launched_).get(), gpu_.stream()));
    }
  }

  void queueDownloads() {
    while (down_.queued < std::min(down_.count(), unpacked_ + kSlots) &&
           down_.chunk(down_.queued).tile < launched_) {
      check(cudaStreamWaitEvent(down_.stream.get(), computed(down_.chunk(down_.queued).tile).get()));
      queue(down_, Phase::Download);
    }
  }

  Assignment task_;
  Index depth_;
  Launcher gpu_;
  Kernel kernel_;
  Team team_;
  Schedule schedule_;
  Lane up_;
  Lane down_;
  std::vector<Event> computed_;
  Index launched_ = 0;
  Index unpacked_ = 0;
  bool instrumented_ = false;
  std::vector<Mark> marks_;
};

}  // namespace

std::unique_ptr<Trial> makePipelineTrial(const Assignment& assignment, const Tiling& tiling) {
  return std::make_unique<PipelineTrial>(assignment, tiling);
}

}  // namespace breakeven::cuda
