#include "core/files/running_save.hpp"

#include "core/files/run_file.hpp"
#include "core/measure/every.hpp"

namespace breakeven {

RunningSave::RunningSave(std::filesystem::path file)
    : file_{std::move(file)}, thread_{every(2, [this] { save(); })} {}

void RunningSave::update(const std::function<void(Run&)>& change) {
  const std::scoped_lock lock{mutex_};
  change(run_);
  changed_ = true;
}

void RunningSave::save() {
  std::unique_lock lock{mutex_};
  // An earlier run in that file is worth more than one without points.
  std::error_code unknown;
  const bool worthless = run_.machines.empty() || (run_.points.empty() && std::filesystem::exists(file_, unknown));
  if (!changed_ || worthless) return;
  Run copy = run_;
  changed_ = false;
  lock.unlock();
  copy.unfinished = true;
  try {
    saveRun(copy, file_);
  } catch (const InputError&) {
    // The last save reports it, after the points have been printed.
    return;
  }
}

}  // namespace breakeven
