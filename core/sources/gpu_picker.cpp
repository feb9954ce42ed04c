#include "core/sources/gpu_picker.hpp"

namespace breakeven {

void GpuPicker::checkId(const Request& request) const {
  const auto ids = recordings_.ids();
  if (!request.usesRecording() || std::ranges::count(ids, request.gpu) > 0) return;
  std::vector<std::string> choices{std::string{kGpuLive}, std::string{kGpuOpenCl}, std::string{kGpuNone}};
  choices.insert(choices.end(), ids.begin(), ids.end());
  for (const auto& preset : gpuPresets()) choices.push_back(preset.id);
  throw unknown("GPU", request.gpu, choices);
}

bool GpuPicker::pick(Run& run) {
  Request& request = run.request;
  checkId(request);
  const auto ids = recordings_.ids();
  const bool mayBorrow = request.gpu == kGpuAuto && !ids.empty();
  if (!request.usesModel()) request.whatIf = {};
  if (request.recordedCpu && mayBorrow) request.gpu = ids.front();
  const bool wantsLive = request.gpu == kGpuAuto || request.runsGpu();
  if (!wantsLive || std::ranges::none_of(request.paths, onGpu, &Path::route)) return false;

  const bool changes = choice_ != request.gpuChoice();
  choice_ = request.gpuChoice();
  const auto trouble = problem();
  if (trouble) run.notes.push_back(fmt::format("No live GPU: {}.", *trouble));
  // A GPU that worked and then failed stays the source, so that its points stay too.
  const bool neverWorked = trouble && !bench_.machine().gpu;
  if (request.gpu == kGpuAuto) request.gpu = neverWorked && mayBorrow ? ids.front() : kGpuLive;
  return changes;
}

void GpuPicker::nameStandIn(Run& run) {
  const auto isRecorded = [](const Point& point) { return point.ok() && point.origin == Origin::Recorded; };
  if (std::ranges::none_of(run.points, isRecorded)) return;
  const bool modelled = std::ranges::count(run.points, Origin::Modelled, &Point::origin) > 0;
  run.notes.front() +=
      modelled ? " Some GPU times come from a recording." : " The GPU times come from a recording.";
}

}  // namespace breakeven
