#include "core/sources/privacy.hpp"

namespace breakeven {
namespace {

void dropFolders(const WorkloadInfo& workload, Point& point) {
  const Settings before = point.settings;
  workload.dropFolders(point.settings);
  // A reason may quote a file that could not be read.
  for (const auto& [name, value] : before) {
    if (value == point.settings.at(name)) continue;
    const auto& file = std::get<std::string>(value);
    if (const auto at = point.reason.find(file); at != std::string::npos)
      point.reason.replace(at, file.size(), choice(point.settings, name));
  }
}

}  // namespace

void dropPrivateParts(const WorkloadInfo& workload, Update& update) {
  if (auto* point = std::get_if<Point>(&update)) dropFolders(workload, *point);
  if (auto* start = std::get_if<Run>(&update)) {
    workload.dropFolders(start->request.settings);
    for (auto& point : start->points) dropFolders(workload, point);
    start->request.kernel.reset();
  }
}

}  // namespace breakeven
