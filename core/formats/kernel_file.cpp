#include "core/formats/kernel_file.hpp"

#include "core/base/resources.hpp"
#include "core/system/file_io.hpp"

namespace breakeven {

std::string_view starterKernel(const WorkloadInfo& workload) {
  if (!workload.takesOwnKernel) {
    std::vector<std::string> ids;
    for (const auto& starter : resourcesIn("starters/"))
      ids.push_back(std::filesystem::path{starter.path}.stem().string());
    throw InputError{
        fmt::format("{} takes no kernel of your own; choose from {}", workload.id, fmt::join(ids, ", "))};
  }
  return resourcesIn("starters/" + workload.id + ".cu").at(0).text;
}

OwnKernel readKernel(const std::filesystem::path& file, bool debug) {
  return {file.filename().string(), readFile(file, kLargestKernel), debug};
}

void useKernel(const WorkloadInfo& workload, OwnKernel kernel, Request& request) {
  starterKernel(workload);
  request.kernel = std::move(kernel);
  if (std::ranges::none_of(request.paths, isOwn))
    request.include({Route::GpuResident, std::string{kOwnVariant}});
  const Path own = *std::ranges::find_if(request.paths, isOwn);
  if (request.compare || own.route == Route::GpuUnsynced) return;
  const auto rival = std::ranges::find_if(
      request.paths, [&](const Path& path) { return path != own && path.route != Route::GpuUnsynced; });
  if (!std::ranges::all_of(request.paths, onGpu, &Path::route)) {
    request.compare = {std::nullopt, own};
  } else if (rival != request.paths.end()) {
    request.compare = {*rival, own};
  }
}

}  // namespace breakeven
