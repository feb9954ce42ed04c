#pragma once

#include "kernels/bench/modules.hpp"
#include "kernels/harness/gpu.hpp"

namespace breakeven {

/// The chosen GPU, which is opened on first use. If that fails, it is not tried again until another is
/// chosen.
class GpuSlot {
 public:
  using Opener = std::function<std::unique_ptr<Device>(const GpuChoice&)>;

  explicit GpuSlot(Opener open) : open_{std::move(open)} {}

  void choose(const GpuChoice& choice) {
    if (choice == choice_) return;
    choice_ = choice;
    gpu_.reset();
    problem_.clear();
  }

  /// Ready for the calling thread. Throws Unavailable, saying why there is none.
  Gpu& get() {
    try {
      if (!gpu_ && problem_.empty()) gpu_.emplace([&] { return open_(choice_); });
    } catch (const std::exception& error) {
      problem_ = error.what();
    }
    if (!gpu_) throw Unavailable{problem_};
    gpu_->device().enter();
    return *gpu_;
  }

  /// Null unless it is open already.
  [[nodiscard]] const Gpu* peek() const { return gpu_ ? &*gpu_ : nullptr; }

 private:
  Opener open_;
  GpuChoice choice_;
  std::optional<Gpu> gpu_;
  std::string problem_;
};

}  // namespace breakeven
