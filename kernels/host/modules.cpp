#include "kernels/host/modules.hpp"

namespace breakeven {
namespace {

std::filesystem::path moduleFile(const std::string& name) {
  return system::programFolder().parent_path() / "lib" / "breakeven" / (name + BREAKEVEN_MODULE_SUFFIX);
}

std::string symbolName(const char* prefix, std::string workload) {
  std::ranges::replace(workload, '-', '_');
  return prefix + workload;
}

}  // namespace

std::vector<CpuLevel> cpuLevels() {
#ifdef BREAKEVEN_X86_MODULES
  std::vector<CpuLevel> levels;
  if (__builtin_cpu_supports("x86-64-v4")) levels.push_back({"cpu-x86-64-v4", "AVX-512"});
  if (__builtin_cpu_supports("x86-64-v3")) levels.push_back({"cpu-x86-64-v3", "AVX2"});
  levels.push_back({"cpu-baseline", "SSE2"});
  return levels;
#else
  return {{"cpu-baseline", "baseline instructions"}};
#endif
}

CpuKernel Modules::cpuKernel(const std::string& workload, const Job& job) {
  try {
    if (!cpu_) cpu_.emplace(moduleFile(level_.module));
    return (*cpu_->symbol<const CpuFactory>(symbolName("breakeven_cpu_", workload)))(job);
  } catch (const Unavailable& error) {
    throw std::runtime_error{fmt::format("the installation is incomplete: {}", error.what())};
  }
}

const system::Library& Modules::cuda() {
  if (cuda_) return *cuda_;
  if (!std::filesystem::exists(moduleFile("cuda"))) {
    throw Unavailable{system::hasNvidiaDriver() ? "this build of Breakeven has no CUDA support"
                                                : "no NVIDIA driver was found"};
  }
  return cuda_.emplace(moduleFile("cuda"));
}

GpuBackend& Modules::gpu() {
  if (!gpu_ && gpuProblem_.empty()) {
    try {
      gpu_ = (*cuda().symbol<const GpuOpener>("breakeven_open_gpu"))(device_);
    } catch (const std::exception& error) {
      gpuProblem_ = error.what();
    }
  }
  if (!gpu_) throw Unavailable{gpuProblem_};
  return *gpu_;
}

void Modules::choose(int device) {
  if (std::exchange(device_, device) == device) return;
  gpu_.reset();
  gpuProblem_.clear();
}

CompiledKernel Modules::compile(const OwnKernel& kernel, const Signature& signature) {
  if (!std::filesystem::exists(moduleFile("cuda"))) {
    throw InputError{
        "this build has no CUDA, so it cannot compile a kernel; build with BREAKEVEN_ENV=cuda13, or connect "
        "to a GPU"};
  }
  return (*cuda().symbol<const KernelCompiler>("breakeven_compile"))(
      kernel, signature, gpu_ ? gpu_->info().computeCapability : "7.5");
}

const void* Modules::gpuKernel(const std::string& workload) {
  return cuda().symbol<const void>(symbolName("breakeven_gpu_", workload));
}

}  // namespace breakeven
