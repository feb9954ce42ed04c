#include "kernels/harness/launcher.hpp"

#include <climits>

namespace breakeven {

void Launcher::require(bool has, std::string_view what) const {
  if (!has) throw Unavailable{fmt::format("{} has no {}", device().api, what)};
}

Function* Launcher::load(const std::string& file, const std::string& name) const {
  steering_->checkpoint();
  return &gpu_->function("workloads/" + file, name, real_);
}

void Launcher::refuseBlock(const Function& kernel) {
  throw Unavailable{
      fmt::format("this device runs at most {} threads in a block of this kernel", kernel.mostThreads())};
}

void Launcher::wait() const {
  traced(*gpu_, Activity::Wait, nullptr, [&] { gpu_->queue().finish(); });
  steering_->pulse();
  if (steering_->cancelled()) throw Interrupted{};
}

void Launcher::upload(Address to, const void* from, Index bytes) const {
  transfer(Phase::Upload, [&] { queueUpload(*gpu_, gpu_->queue(), to, from, bytes); });
}

void Launcher::download(void* to, Address from, Index bytes) const {
  transfer(Phase::Download, [&] { queueDownload(*gpu_, gpu_->queue(), to, from, bytes); });
}

void Launcher::transfer(Phase phase, const std::function<void()>& copy) const {
  auto& timed = gpu_->probes.innerCopies;
  // The kernels before it are not part of the copy's time.
  if (timed) wait();
  const double seconds = secondsOf([&] {
    copy();
    wait();
  });
  if (timed && !dry_) (*timed)[phase] += seconds;
}

void Launcher::timeLaunch(const std::function<void()>& start) const {
  gpu_->launchPause();
  const double seconds = gpu_->timeInQueue(start);
  auto& total = gpu_->probes.launchSeconds;
  total = total.value_or(0) + seconds;
}

Launch asGraph(Launcher gpu, Launch launches) {
  gpu.require(gpu.device().graphs, "graphs");
  // A traced call launches other kernels, so it has graphs of its own.
  using Graphs = std::map<std::pair<GpuPiece, const Tracer*>, std::unique_ptr<Graph>>;
  return [&on = gpu.gpu(), launches = std::move(launches),
          graphs = std::make_shared<Graphs>()](const GpuPiece& piece) {
    auto& graph = (*graphs)[{piece, on.probes.tracer}];
    if (!graph) {
      const Tracer::Unheard whileCapturing{on.probes.tracer};
      graph = on.queue().capture([&] { launches(piece); });
    }
    traced(on, Activity::Compute, &on.queue(), [&] { on.queue().replay(*graph); });
  };
}

void requireIntIndices(const Plan& plan, std::string_view whose) {
  // The room below the limit is for rounding up to whole blocks.
  constexpr Index kMostElements = INT_MAX - (1 << 24);
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.rows * buffer.columns > kMostElements)
      throw Unavailable{fmt::format("{} counts in int, and this size needs more", whose)};
  }
}

LaunchShape WantedShape::covering(Index items) const {
  const Index threads = block > 0 ? block : 256;
  const Index blocks = grid > 0 ? grid : std::clamp<Index>(divideUp(items, threads), 1, INT_MAX);
  return {{blocks}, {threads}};
}

}  // namespace breakeven
