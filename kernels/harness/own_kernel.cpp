#include "kernels/harness/own_kernel.hpp"

#include <climits>

#include "kernels/harness/launcher.hpp"

namespace breakeven {

LoadedKernel::LoadedKernel(Device& device, const CompiledKernel& compiled)
    : device_{device},
      name_{compiled.name},
      module_{device.loadImage(compiled.image)},
      kernel_{module_->function(compiled.entry)},
      shapeKernel_{module_->function(kShapeEntry)} {}

LaunchShape LoadedKernel::askForShape(const Sizes& sizes) {
  std::array<unsigned, 6> numbers{};
  const auto memory = device_.allocate(sizeof numbers);
  const auto queue = device_.makeQueue();
  const std::array<Argument, 4> arguments{static_cast<int>(sizes[0]), static_cast<int>(sizes[1]),
                                          static_cast<int>(sizes[2]), memory->at.device};
  queue->launch(*shapeKernel_, {}, arguments);
  queue->download(numbers.data(), memory->at.device, sizeof numbers);
  queue->finish();
  return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

const LaunchShape& LoadedKernel::shapeFor(const Sizes& sizes) {
  if (const auto known = shapes_.find(sizes); known != shapes_.end()) return known->second;
  const LaunchShape shape = askForShape(sizes);
  const auto& [grid, block, sharedBytes] = shape;
  const Index most = kernel_->mostThreads();
  const bool sidesFit = std::max(block.x, block.y) <= most && block.z <= 64;
  if (!sidesFit || block.count() < 1 || block.count() > most) {
    throw std::runtime_error{fmt::format(
        "launchShape asks for blocks of {}×{}×{} threads; this kernel can have from 1 to {} in a block",
        block.x, block.y, block.z, most)};
  }
  if (std::min({grid.x, grid.y, grid.z}) == 0 || grid.x > INT_MAX || std::max(grid.y, grid.z) > 65'535) {
    throw std::runtime_error{
        fmt::format("launchShape asks for a grid of {}×{}×{} blocks; each side needs at least 1, and y and z "
                    "at most 65,535",
                    grid.x, grid.y, grid.z)};
  }
  return shapes_[sizes] = shape;
}

std::string LoadedKernel::describe(const Job& job, const Sizes& sizes) {
  if (elementOf(job.settings) != Element::F32)
    throw Unavailable{"your kernel takes floats; set precision to f32"};
  requireIntIndices(job.plan, "your kernel");
  const Index threads = shapeFor(sizes).block.count();
  const Footprint footprint = kernel_->footprint(threads);
  return fmt::format(
      "{}: {} registers a thread, {} of shared memory a block, {}% occupancy with {} threads a block", name_,
      footprint.registers, formatBytes(static_cast<double>(footprint.sharedBytes)),
      static_cast<int>(100 * footprint.occupancy), threads);
}

}  // namespace breakeven
