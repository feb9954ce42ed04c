#include "kernels/cuda/placement.hpp"

#include <cmath>
#include <cstring>

#include "core/model/units.hpp"
#include "kernels/cuda/tracer.hpp"

namespace breakeven::cuda {
namespace {

constexpr Index kAlignment = 256;
/// As floats these bytes are 13 million, so that reading a guard zone shows in the result too.
constexpr unsigned char kGuard = 0x4B;
/// Spilled work runs at the bus's pace, so it is launched in pieces too short for a display's watchdog.
constexpr double kMostSpilledOperations = 7e10;

void copyThrough(std::span<std::byte> staging, Activity way, std::byte* to, const std::byte* from,
                 Index bytes, cudaStream_t stream, const Team& team) {
  if (staging.empty()) return copy(way, to, from, bytes, stream);
  const bool up = way == Activity::Upload;
  for (Index done = 0; done < bytes; done += std::ssize(staging)) {
    const Index part = std::min<Index>(std::ssize(staging), bytes - done);
    if (up) copyOnHost(staging.data(), from + done, part, team);
    copy(way, up ? to + done : staging.data(), up ? staging.data() : from + done, part, stream);
    check(cudaStreamSynchronize(stream));
    if (!up) copyOnHost(to + done, staging.data(), part, team);
  }
}

}  // namespace

void copyOnHost(std::byte* to, const std::byte* from, Index bytes, const Team& team) {
  const auto copyPart = [&](Range range) {
    std::memcpy(to + range.first, from + range.first, static_cast<std::size_t>(range.count));
  };
  traced(Activity::Stage, nullptr,
         [&] { team.deal(bytes, std::clamp(bytes / team.size(), 128 * kKiB, 8 * kMiB), copyPart); });
}

Index Placement::mappedBytes(const Plan& plan, const Residency& residency) {
  return residency.overflow == 0 ? 0 : residency.overflow + (kAlignment * std::ssize(plan.buffers));
}

Placement::Placement(const Job& job, const Residency& residency, const Piece& home, std::byte* mapped,
                     cudaStream_t stream)
    : stream_{stream}, guardBytes_{job.guarded ? kMiB : 0} {
  const Plan& plan = job.plan;
  Piece front = home;
  Piece back = home;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
    const Index resident = residency.bytes[i];
    const Index spilled = buffer.bytes() - resident;
    std::byte* start = home.views[i].data;
    if (resident > 0) {
      front.views[i].data = back.views[i].data =
          allocations_.emplace_back(allocateDevice(resident + guardBytes_)).get();
      if (job.guarded) check(cudaMemsetAsync(front.views[i].data + resident, kGuard, kMiB, stream));
      segments_.push_back({buffer, start, front.views[i].data, resident, true});
    }
    if (spilled == 0) continue;
    back.views[i].data = mapped == nullptr ? start + resident : mapped;
    if (resident == 0) front.views[i] = back.views[i];
    if (mapped == nullptr) continue;
    segments_.push_back({buffer, start + resident, mapped, spilled, false});
    mapped += roundUp(spilled, kAlignment);
  }

  const double share = residency.overflow > 0 && plan.operations > kMostSpilledOperations
                           ? kMostSpilledOperations / plan.operations
                           : 1;
  const Index step = roundUp(static_cast<Index>(std::ceil(static_cast<double>(plan.rows) * share)), 128);
  const auto cover = [&](const Piece& memory, Range rows) {
    for (Index done = 0; done < rows.count; done += step) {
      Piece& piece =
          pieces_.emplace_back(partOf(plan, memory, {done, std::min(step, rows.count - done)}, home.columns));
      piece.rows.first += rows.first;
    }
  };
  cover(front, {0, residency.rows});
  cover(back, {residency.rows, plan.rows - residency.rows});
}

void Placement::upload(const Team& team, std::span<std::byte> staging) const {
  for (const auto& [buffer, home, placed, bytes, inVram] : segments_) {
    if (buffer.isRead() && inVram) copyThrough(staging, Activity::Upload, placed, home, bytes, stream_, team);
    if (buffer.isRead() && !inVram) copyOnHost(placed, home, bytes, team);
  }
}

void Placement::download(const Team& team, std::span<std::byte> staging) const {
  for (const auto& [buffer, home, placed, bytes, inVram] : segments_) {
    if (!buffer.isWritten()) continue;
    if (inVram) {
      copyThrough(staging, Activity::Download, home, placed, bytes, stream_, team);
    } else {
      check(cudaStreamSynchronize(stream_));
      copyOnHost(home, placed, bytes, team);
    }
  }
}

void Placement::moveUntimed(Access access) const {
  for (const auto& [buffer, home, placed, bytes, inVram] : segments_) {
    if (buffer.access != access) continue;
    if (access == Access::Fetched) copy(Activity::Upload, placed, home, bytes, stream_);
    check(cudaStreamSynchronize(stream_));
    std::memset(home, kPoison, static_cast<std::size_t>(bytes));
    if (access == Access::Sent) copy(Activity::Download, home, placed, bytes, stream_);
  }
}

void Placement::checkGuards() const {
  std::vector<unsigned char> zone(static_cast<std::size_t>(guardBytes_));
  for (int place = 1; const auto& [buffer, home, placed, bytes, inVram] : segments_) {
    if (!inVram || zone.empty()) continue;
    copy(Activity::Download, zone.data(), placed + bytes, guardBytes_, stream_);
    check(cudaStreamSynchronize(stream_));
    const auto touched = std::ranges::find_if(zone, [](unsigned char byte) { return byte != kGuard; });
    if (touched != zone.end()) {
      throw WrongResult{
          fmt::format("the kernel wrote to index {} of its buffer number {}, which ends at index {}; is a "
                      "bounds check missing?",
                      (bytes + (touched - zone.begin())) / buffer.elementBytes(), place,
                      (bytes / buffer.elementBytes()) - 1)};
    }
    ++place;
  }
}

void Placement::poisonOutputs() const {
  for (const auto& [buffer, home, placed, bytes, inVram] : segments_) {
    if (buffer.isRead() && buffer.access != Access::Sent) continue;
    if (inVram) check(cudaMemsetAsync(placed, kPoison, static_cast<std::size_t>(bytes), stream_));
    if (!inVram) std::memset(placed, kPoison, static_cast<std::size_t>(bytes));
  }
}

}  // namespace breakeven::cuda
