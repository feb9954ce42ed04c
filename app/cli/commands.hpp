#pragma once

// Each command returns the exit status, and throws InputError for bad input.

#include <string>
#include <vector>

namespace breakeven::cli {

constexpr int kDone = 0;
constexpr int kFaultyPoint = 1;
constexpr int kBadInput = 2;
constexpr int kInterrupted = 130;

struct RunOptions {
  std::string workload;
  std::string sizes;
  std::string swept = "size";
  std::vector<std::string> paths;
  std::vector<std::string> settings;
  std::vector<std::string> compare;
  std::string effort = "quick";
  std::string gpu = "auto";
  bool recordedCpu = false;
  bool roofs = false;
  std::string format = "table";
  std::string output;
};

/// All workloads, or one workload's parameters and paths.
int list(const std::string& workload);
int devices();
/// All workloads, if none is named.
int verify(const std::vector<std::string>& workloads, bool gpuOnly);
int run(const RunOptions& options);
int show(const std::string& file, const std::string& format);

}  // namespace breakeven::cli
