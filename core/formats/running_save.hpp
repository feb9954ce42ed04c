#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "core/model/run.hpp"

namespace breakeven {

/// Saves a growing run every two seconds, marked as unfinished, since a batch job can be killed outright. It
/// has a thread of its own: one size can take far longer than that. A file that was there is kept beside it
/// until the run has finished.
class RunningSave {
 public:
  explicit RunningSave(std::filesystem::path file);

  /// Makes a change to its copy of the run.
  void update(const std::function<void(Run&)>& change);

  /// Makes the last save. Returns where the earlier file is kept, if it still is. Throws InputError.
  std::filesystem::path finish(const Run& run);

 private:
  void saveProgress();
  void saveUnfinished(const Run& run);

  std::filesystem::path file_;
  bool replaced_ = false;
  std::filesystem::path kept_;
  std::mutex mutex_;
  Run run_;
  bool changed_ = false;
  std::jthread thread_;
};

}  // namespace breakeven
