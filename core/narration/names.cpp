#include "core/narration/names.hpp"

#include <cmath>

#include "core/analysis/caveats.hpp"
#include "core/base/plain_text.hpp"

namespace breakeven {

const Point* Names::firstBeyondVram(const Path& path) const {
  if (!workload_.knowsWork) return nullptr;
  const auto found = std::ranges::find_if(run_.points, [&](const Point& point) {
    return point.overflow > 0 && point.ok() && point.path == path;
  });
  return found == run_.points.end() ? nullptr : &*found;
}

std::string inWordsOf(const Run& run, std::string text) {
  const GpuInfo* gpu = liveGpuOf(run);
  if (gpu == nullptr || gpu->kind != DeviceKind::Cpu) return text;
  return replaced(replaced(text, " a GPU", " an OpenCL device"), "GPU", "OpenCL device");
}

std::string Names::label(const Path& path) const {
  const auto usedTf32 = [&](const Point& point) { return point.blas == BlasUse::Tf32 && point.path == path; };
  const bool namesTf32 = std::ranges::any_of(run_.points, usedTf32) && !workload_.renamed.contains(path);
  return inWordsOf(run_, plainLabel(path)) + (namesTf32 ? ", TF32" : "");
}

std::string Names::plainLabel(const Path& path) const {
  if (workload_.renamed.contains(path)) return workload_.label(path);
  const Point* beyond = path.route == Route::GpuResident ? firstBeyondVram(path) : nullptr;
  if (beyond == nullptr) {
    const auto isVariant = [&](const Path& other) {
      return other.route == path.route && !other.variant.empty();
    };
    const bool amongVariants =
        onGpu(path.route) && path.variant.empty() && std::ranges::any_of(run_.request.paths, isVariant);
    return amongVariants ? WorkloadInfo::labelWith(path.route, {.label = workload_.bestKernel})
                         : workload_.label(path);
  }
  const std::string_view way = beyond->streamed() ? "streamed" : "spilled";
  const Variant* variant = workload_.variantOf(path);
  if (path.variant.empty()) return fmt::format("GPU, resident or {}", way);
  return fmt::format("GPU resident or {}: {}", way, variant == nullptr ? "your kernel" : variant->label);
}

std::string Names::count(double value) const { return workload_.parameter(run_.request.swept).format(value); }

std::string Names::sizes(double first, std::string_view link, double last) const {
  const bool nameFollows = size(last).starts_with(count(last));
  return fmt::format("{} {} {}", nameFollows ? count(first) : size(first), link,
                     nameFollows ? size(last) : count(last));
}

std::string Names::duel(const Duel& duel, const Path& challenger) const {
  const std::string faster = quoted(duel.lead > 0 ? challenger : duel.baseline);
  const std::string slower = quoted(duel.lead > 0 ? duel.baseline : challenger);
  if (duel.winner() == 0) return fmt::format("{} and {} are too close to call", faster, slower);
  return fmt::format("{} is {} faster than {}", faster, formatRatio(std::exp(std::abs(duel.lead))), slower);
}

std::string capitalised(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() += 'A' - 'a';
  return text;
}

std::string uncapitalised(std::string_view text) {
  return text.empty() ? "" : lowerCase(text.substr(0, 1)).append(text.substr(1));
}

std::string listOf(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string paragraphOf(std::vector<std::string> sentences) {
  std::erase(sentences, "");
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace breakeven
