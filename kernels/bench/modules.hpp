#pragma once

// The parts that are loaded on first use: the CPU's kernels, the devices, and the compiler of users' kernels.

#include "core/system/system.hpp"
#include "kernels/contract/compiled_kernel.hpp"
#include "kernels/contract/cpu_kernel.hpp"
#include "kernels/contract/device.hpp"

namespace breakeven {

/// The CPU kernels, compiled for one level of vector instructions.
struct CpuLevel {
  std::string module;
  std::string instructions;
};

/// The levels that this CPU can run, the widest first.
std::vector<CpuLevel> cpuLevels();

CpuKernel cpuKernelOf(const CpuLevel& level, const std::string& workload, const Job& job);

/// Throws Unavailable, saying why there is none.
std::unique_ptr<Device> openDevice(const GpuChoice& choice);

/// It loads every OpenCL driver into this process.
std::vector<OpenClDevice> listOpenClDevices();

/// Throws InputError.
CompiledKernel compileKernel(const OwnKernel& kernel, const Signature& signature,
                             const std::string& computeCapability);

}  // namespace breakeven
