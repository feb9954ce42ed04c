#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "core/model/run.hpp"

namespace breakeven {

/// Saves a growing run every two seconds, marked as unfinished, since a batch job can be killed outright. It has
/// a thread of its own: one size can take far longer than that.
class RunningSave {
 public:
  explicit RunningSave(std::filesystem::path file);

  /// Makes a change to its copy of the run.
  void update(const std::function<void(Run&)>& change);

 private:
  void save();

  std::filesystem::path file_;
  std::mutex mutex_;
  Run run_;
  bool changed_ = false;
  std::jthread thread_;
};

}  // namespace breakeven
