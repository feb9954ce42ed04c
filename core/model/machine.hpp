#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace breakeven {

struct CpuInfo {
  std::string name;
  int threads = 1;
  /// The vector instructions in use, such as "AVX-512".
  std::string instructions;
  /// Data cache sizes from L1 up, as one core sees them.
  std::vector<std::int64_t> cacheBytes;
  std::int64_t ramBytes = 0;

  bool operator==(const CpuInfo&) const = default;
};

struct GpuInfo {
  std::string name;
  std::string computeCapability;
  /// The newest CUDA version that the driver supports.
  std::string cudaVersion;
  int multiprocessors = 0;
  std::int64_t vramBytes = 0;
  std::int64_t l2Bytes = 0;

  bool operator==(const GpuInfo&) const = default;
};

/// A cost paid once per process, such as creating the CUDA context. No point includes it.
struct OneOff {
  std::string what;
  double seconds = 0;

  bool operator==(const OneOff&) const = default;
};

/// Hardware only: no host or user name belongs here.
struct Machine {
  std::string id;
  /// The day of measuring, as 2027-01-31.
  std::string date;
  CpuInfo cpu;
  std::optional<GpuInfo> gpu;
  std::vector<OneOff> oneOffs;

  bool operator==(const Machine&) const = default;
};

}  // namespace breakeven
