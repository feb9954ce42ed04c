#include "kernels/cuda/launcher.hpp"

#include "kernels/cuda/device.hpp"

namespace breakeven::cuda {
namespace {

using Graph = std::unique_ptr<CUgraph_st, Destroyer<cudaGraphDestroy>>;
using GraphExec = std::unique_ptr<CUgraphExec_st, Destroyer<cudaGraphExecDestroy>>;

GraphExec capture(cudaStream_t stream, const Launch& launches, const Piece& piece) {
  cudaGraph_t captured = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  try {
    launches(piece);
  } catch (...) {
    // Left capturing, the stream would swallow every later launch.
    static_cast<void>(cudaStreamEndCapture(stream, &captured));
    const Graph discarded{captured};
    throw;
  }
  check(cudaStreamEndCapture(stream, &captured));
  const Graph graph{captured};
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiate(&executable, graph.get()));
  return GraphExec{executable};
}

}  // namespace

Launcher::Launcher(Device& device, const Steering& steering, bool dry)
    : device_{&device},
      launchSeconds_{&device.launchSeconds()},
      steering_{&steering},
      stream_{device.stream()},
      dry_{dry} {}

void Launcher::transfer(Phase phase, void* to, const void* from, Index bytes) const {
  auto& timed = device_->innerCopies();
  // The kernels before it are not part of the copy's time.
  if (timed) wait();
  const double seconds = secondsOf([&] {
    copy(phase == Phase::Upload ? Activity::Upload : Activity::Download, to, from, bytes, stream_);
    wait();
  });
  if (timed && !dry_) (*timed)[phase] += seconds;
}

void Launcher::timeLaunch(const std::function<void()>& start) const {
  launchPause(stream_);
  const double seconds = device_->timeOnStream(start);
  *launchSeconds_ = launchSeconds_->value_or(0) + seconds;
}

int Launcher::multiprocessors() const { return device_->info().multiprocessors; }

Blas* Launcher::blas() const { return device_->blas(); }

LoadedKernel& Launcher::own() const { return device_->own(); }

Launch asGraph(Launcher gpu, Launch launches) {
  return [gpu, launches = std::move(launches),
          graphs =
              std::make_shared<std::map<std::pair<Piece, const Tracer*>, GraphExec>>()](const Piece& piece) {
    GraphExec& graph = (*graphs)[{piece, Tracer::active}];
    if (!graph) graph = capture(gpu.stream(), launches, piece);
    traced(Activity::Compute, gpu.stream(), [&] { check(cudaGraphLaunch(graph.get(), gpu.stream())); });
  };
}

Shape Shape::covering(Index items) const {
  Shape shape = *this;
  if (block == 0) shape.block = 256;
  if (grid == 0)
    shape.grid =
        static_cast<unsigned>(std::clamp<Index>(divideUp(items, shape.block), 1, (Index{1} << 31) - 1));
  return shape;
}

}  // namespace breakeven::cuda
