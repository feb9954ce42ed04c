#include "kernels/harness/own_launches.hpp"
#include "kernels/workloads/dense/definition.hpp"
#include "kernels/workloads/gemm/register_tiles.hpp"

namespace breakeven::dense {
namespace {

#include "kernels/workloads/dense/constants.h"

MatrixProduct productOf(const Job& job, const GpuPiece& piece) {
  const Buffer& weights = job.plan.buffers[kWeights];
  return {weights.element,  piece[kX],       piece[kWeights], piece[kY],
          piece.rows.count, weights.columns, weights.rows};
}

void launchSimple(const Launcher& gpu, Function* layer, const MatrixProduct& product, Address bias) {
  const auto& [element, x, weights, y, batch, outputs, inputs] = product;
  gpu.launch(layer, aThreadForEach(batch * outputs), x, weights, y, bias, static_cast<int>(batch),
             static_cast<int>(outputs), static_cast<int>(inputs));
}

/// The product, and a bias if there is one, by whichever kernel suits the shape and the device.
class TunedLayer {
 public:
  explicit TunedLayer(Launcher gpu)
      : gpu_{gpu},
        tiles_{gpu},
        fewRows_{gpu.load("dense/tuned/few_rows.cu", "fewRows")},
        narrow_{gpu.device().allOfCuda ? gpu.load("dense/tuned/narrow_layer.cu", "narrowLayer") : nullptr},
        fewOutputs_{gpu.device().allOfCuda ? gpu.load("dense/tuned/few_outputs.cu", "fewOutputs") : nullptr} {
  }

  void launch(const MatrixProduct& product, Address bias) const {
    const auto& [element, x, weights, y, batch, outputs, inputs] = product;
    if (fewOutputs_ != nullptr && hasFewOutputs(batch, inputs, outputs)) {
      const Index rowsOfBlock = Index{kNarrowThreads} / kWarp * kRowsOfWarp;
      return gpu_.launch(fewOutputs_, {{divideUp(batch, rowsOfBlock)}, {kNarrowThreads}}, x, weights, y, bias,
                         batch, static_cast<int>(outputs), inputs);
    }
    const Index units = gpu_.device().computeUnits;
    const Index groups = divideUp(outputs, kWarp);
    const Index elementBytes = Buffer{.element = element}.elementBytes();
    const Index sharedBytes = (inputs * (kNarrowRows + kWarp) * elementBytes) + (kNarrowRows * kPackBytes);
    const bool rowsAreWholePacks = inputs * elementBytes % kPackBytes == 0;
    const bool isNarrow = groups == 1 && batch > 4096 && sharedBytes <= 48 * kKiB && rowsAreWholePacks;
    if (isNarrow && narrow_ != nullptr) {
      const LaunchShape shape{
          {std::min(divideUp(batch, kNarrowRows), 5 * units)}, {kNarrowThreads}, sharedBytes};
      return gpu_.launch(narrow_, shape, x, weights, y, bias, batch, static_cast<int>(outputs),
                         static_cast<int>(inputs));
    }
    const bool fewRows = batch == 1 || batch * groups <= 4 * units;
    const LaunchShape slices{{groups, batch}, {kWarp, kSlices}};
    if (!fewRows || slices.block.count() > fewRows_->mostThreads()) return tiles_.launch(product, bias);
    gpu_.launch(fewRows_, slices, x, weights, y, bias, outputs, inputs);
  }

 private:
  Launcher gpu_;
  gemm::RegisterTiles tiles_;
  Function* fewRows_;
  Function* narrow_;
  Function* fewOutputs_;
};

GpuKernel simpleKernel(const Job& job, Launcher gpu) {
  requireIntIndices(job.plan);
  return {"one thread for each output",
          [gpu, &job, layer = gpu.load("dense/layer.cu", "layer")](const GpuPiece& piece) {
            launchSimple(gpu, layer, productOf(job, piece), piece[kBias]);
          }};
}

GpuKernel fusedKernel(const Job& job, Launcher gpu) {
  const Launch fused = [&job, layer = TunedLayer{gpu}](const GpuPiece& piece) {
    layer.launch(productOf(job, piece), piece[kBias]);
  };
  const bool inGraph = job.variant.empty() && job.plan.rows <= kLargestGraphed && gpu.device().graphs;
  if (inGraph) return {"one fused kernel, in a graph", asGraph(gpu, fused)};
  return {"one fused kernel", fused};
}

GpuKernel libraryKernel(const Job& job, Launcher gpu, Blas* blas) {
  const Launch layer = [gpu, blas, &job](const GpuPiece& piece) {
    gpu.enqueue([&](Queue& queue) { blas->multiplyAndAdd(queue, productOf(job, piece), piece[kBias]); });
  };
  return {gpu.device().blas + ", with the bias fused", layer, BlasUse::Used};
}

Launch productAlone(const Job& job, Launcher gpu, Blas* blas) {
  if (blas == nullptr)
    return
        [&job, layer = TunedLayer{gpu}](const GpuPiece& piece) { layer.launch(productOf(job, piece), {}); };
  return [gpu, blas, &job](const GpuPiece& piece) {
    gpu.enqueue([&](Queue& queue) { blas->multiply(queue, productOf(job, piece), false); });
  };
}

GpuKernel twoKernels(const Job& job, Launcher gpu, Blas* blas) {
  const Launch both = [gpu, multiply = productAlone(job, gpu, blas),
                       addBias = gpu.load("dense/add_bias.cu", "addBias"),
                       outputs = job.plan.buffers[kY].columns](const GpuPiece& piece) {
    multiply(piece);
    const Index count = piece.rows.count * outputs;
    gpu.launch(addBias, aThreadForEach(count), piece[kY], piece[kBias], count, outputs);
  };
  const std::string name = (blas != nullptr ? gpu.device().blas : "the product") + ", then the bias";
  const BlasUse use = blas != nullptr ? BlasUse::Used : BlasUse::Unused;
  if (job.variant == "graph") return {name + ", in one graph", asGraph(gpu, both), use};
  return {name, both, use};
}

GpuKernel usersKernel(const Job& job, Launcher gpu) {
  return ownKernel(job, gpu, {kX, kWeights, kY, kBias},
                   [weights = job.plan.buffers[kWeights]](const GpuPiece& piece) {
                     return std::vector{piece.rows.count, weights.columns, weights.rows};
                   });
}

}  // namespace

GpuKernel gpuKernel(const Job& job, Launcher gpu) {
  if (job.variant == kOwnVariant) return usersKernel(job, gpu);
  if (job.variant == "simple") return simpleKernel(job, gpu);
  if (job.variant == "fused") return fusedKernel(job, gpu);
  if (!job.variant.empty())
    return twoKernels(job, gpu, wantsBlas(job) ? gpu.gpu().blas(gpu.real()) : nullptr);

  const Way way = bestWayOf(job);
  Blas* blas = way == Way::OwnKernel ? nullptr : gpu.gpu().blas(gpu.real());
  if (blas == nullptr) return fusedKernel(job, gpu);
  if (way == Way::LibraryWithBias && blas->addsBias()) return libraryKernel(job, gpu, blas);
  return twoKernels(job, gpu, blas);
}

}  // namespace breakeven::dense
