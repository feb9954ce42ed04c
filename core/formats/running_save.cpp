#include "core/formats/running_save.hpp"

#include "core/base/every.hpp"
#include "core/formats/run_file.hpp"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

/// Copies F to F.old or, if that is taken, to F.old2 and so on.
fs::path keepCopyOf(const fs::path& file) {
  std::error_code error;
  fs::path copy = file.string() + ".old";
  for (int count = 2; fs::exists(fs::symlink_status(copy, error)); ++count)
    copy = fmt::format("{}.old{}", file.string(), count);
  fs::copy_file(file, copy, error);
  if (error) throw InputError{fmt::format("cannot keep a copy of {}: {}", file.string(), error.message())};
  return copy;
}

}  // namespace

RunningSave::RunningSave(fs::path file)
    : file_{std::move(file)}, thread_{every(2, [this] { saveProgress(); })} {}

void RunningSave::update(const std::function<void(Run&)>& change) {
  const std::scoped_lock lock{mutex_};
  change(run_);
  changed_ = true;
}

fs::path RunningSave::finish(const Run& run) {
  thread_ = {};
  if (run.unfinished) {
    saveUnfinished(run);
    return kept_;
  }
  saveRun(run, file_);
  std::error_code ignored;
  fs::remove(kept_, ignored);
  return {};
}

void RunningSave::saveProgress() {
  std::unique_lock lock{mutex_};
  if (!std::exchange(changed_, false)) return;
  Run copy = run_;
  lock.unlock();
  copy.unfinished = true;
  try {
    saveUnfinished(copy);
  } catch (const InputError&) {
    // The last save reports it, after the points have been printed.
    return;
  }
}

void RunningSave::saveUnfinished(const Run& run) {
  if (run.machines.empty()) return;
  std::error_code unknown;
  if (!replaced_ && fs::exists(file_, unknown)) {
    if (std::ranges::none_of(run.points, &Point::ok)) return;
    kept_ = keepCopyOf(file_);
  }
  replaced_ = true;
  saveRun(run, file_);
}

}  // namespace breakeven
