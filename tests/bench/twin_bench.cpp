// twin-bench (WORKLOAD SIZE KERNEL)...: makes one call of each kernel on the CUDA GPU and one in the
// simulator, and prints how far their outputs differ. KERNEL is a path, such as :naive, or a .cu file.
// Nothing is checked first, so that a profiler or a sanitizer sees each kernel just once, right or wrong. On
// the GPU, the kernel `stayBusy` comes before each call.

#include <iostream>

#include <fmt/format.h>

#include "core/base/units.hpp"
#include "core/formats/kernel_file.hpp"
#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/modules.hpp"
#include "kernels/bench/simulation.hpp"
#include "kernels/devices/simulator/device.hpp"
#include "kernels/harness/host_data.hpp"
#include "kernels/harness/workload.hpp"

using namespace breakeven;

namespace {

using Outputs = std::vector<double>;

template <class T>
void appendAll(Outputs& outputs, const std::byte* bytes, Index count) {
  const auto* values = reinterpret_cast<const T*>(bytes);
  outputs.insert(outputs.end(), values, values + count);
}

void append(Outputs& outputs, const Buffer& buffer, const std::byte* bytes) {
  const Index count = buffer.rows * buffer.columns;
  if (buffer.element == Element::F32) return appendAll<float>(outputs, bytes, count);
  if (buffer.element == Element::F64) return appendAll<double>(outputs, bytes, count);
  if (buffer.element == Element::I32) return appendAll<int>(outputs, bytes, count);
  appendAll<std::uint8_t>(outputs, bytes, buffer.bytes());
}

Outputs callOnce(Gpu& gpu, const Workload& workload, const Job& job) {
  const Team team{1};
  HostData data;
  const Piece host = data.provide(job.plan, fillerOf(workload, job), team);
  data.reset(job.plan, team);

  const std::vector<Buffer>& buffers = job.plan.buffers;
  std::vector<std::unique_ptr<Memory>> memory;
  GpuPiece piece{host.rows, host.columns};
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    memory.push_back(gpu.device().allocate(buffers[i].bytes()));
    piece.views.at(i) = {memory.back()->at.device, buffers[i].columns};
    if (buffers[i].isRead()) gpu.queue().upload(piece[i], host[i], buffers[i].bytes());
  }

  const Steering steering;
  const GpuKernel kernel = workload.gpuKernel(job, Launcher{gpu, job, steering, false});
  kernel.run(piece);

  Outputs outputs;
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    if (!buffers[i].isWritten()) continue;
    gpu.queue().download(host[i], piece[i], buffers[i].bytes());
    gpu.queue().finish();
    append(outputs, buffers[i], host[i]);
  }
  return outputs;
}

Outputs callInSimulator(const Workload& workload, const Job& job, const std::optional<CompiledKernel>& own) {
  const Steering steering;
  const simulator::Effort whole{kStepsWithPatience, kStepsWithPatience};
  Gpu gpu{
      [&] { return std::make_unique<simulator::Simulator>(std::span<const SourceFile>{}, whole, steering); }};
  if (own) gpu.adopt({.own = own->own, .ptx = own->ptx, .image = own->ptx, .imageEntries = own->entries});
  static_cast<simulator::Simulator&>(gpu.device()).startCall();
  return callOnce(gpu, workload, job);
}

/// As the outputs, those that differ, and the largest difference over the largest output.
void printDifference(const Outputs& real, const Outputs& simulated) {
  int differing = 0;
  double largest = 0;
  double farthest = 0;
  for (std::size_t i = 0; i < real.size(); ++i) {
    if (real[i] != simulated[i]) ++differing;
    largest = std::max(largest, std::abs(real[i]));
    farthest = std::max(farthest, std::abs(real[i] - simulated[i]));
  }
  std::cout << fmt::format("outputs {} {} {}\n", real.size(), differing, farthest / largest);
}

void compare(Gpu& gpu, const WorkloadInfo& info, Index size, const std::string& kernel) {
  const Workload& workload = workloadFor(info);
  std::optional<CompiledKernel> own;
  if (kernel.ends_with(".cu")) {
    own = compileKernel(readKernel(kernel, false), workload.signature, gpu.facts().info.computeCapability);
    gpu.adopt(*own);
  }
  Settings settings = info.affecting(Route::GpuResident, with(info.defaults(), "size", size));
  // A profiler takes long over each launch.
  if (settings.contains("iterations")) settings["iterations"] = Index{10};
  const Job job{settings, own ? std::string{kOwnVariant} : parsePath(kernel).variant,
                workload.plan(settings)};
  gpu.launchPause();
  const Outputs real = callOnce(gpu, workload, job);
  printDifference(real, callInSimulator(workload, job, own));
  std::cout.flush();
}

}  // namespace

int main(int argc, char** argv) try {
  system::startProgram();
  const std::vector<std::string> words{argv + 1, argv + argc};
  Gpu gpu{[] { return openDevice({}); }};
  for (std::size_t i = 0; i < words.size(); i += 3)
    compare(gpu, findWorkload(catalogue(), words.at(i)), parseQuantity(words.at(i + 1)), words.at(i + 2));
  return 0;
} catch (const std::exception& error) {
  system::reportFailure(error.what());
  return 1;
}
