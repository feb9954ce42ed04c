#pragma once

#include <cstdint>
#include <cstdlib>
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

/// A processor's ceilings, in bytes and FLOPs a second.
struct Roofs {
  double memory = 0;
  double f32 = 0;
  double f64 = 0;
  /// For a GPU, the upload from pinned memory.
  double bus = 0;

  bool operator==(const Roofs&) const = default;
};

struct GpuInfo {
  std::string name;
  std::string computeCapability;
  /// The newest CUDA version that the driver supports.
  std::string cudaVersion;
  int multiprocessors = 0;
  std::int64_t vramBytes = 0;
  std::int64_t l2Bytes = 0;
  /// From its clocks and its units, as the driver reports them.
  std::optional<Roofs> ratedRoofs;

  /// Its tensor cores have it from Ampere on.
  [[nodiscard]] bool hasTf32() const { return std::strtol(computeCapability.c_str(), nullptr, 10) >= 8; }
  bool operator==(const GpuInfo&) const = default;
};

// The one-off costs that only some paths pay.
constexpr std::string_view kStartingBlas = "cuBLAS";
constexpr std::string_view kPinningPool = "pinning the staging pool";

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
  /// As measured.
  std::optional<Roofs> cpuRoofs;
  std::optional<Roofs> gpuRoofs;
  /// The names of all its GPUs, if it has several.
  std::vector<std::string> cards;

  bool operator==(const Machine&) const = default;
};

}  // namespace breakeven
