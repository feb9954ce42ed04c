#include "core/model/answers.hpp"

namespace breakeven {

Point blankPoint(const WorkloadInfo& workload, const Request& request, std::int64_t size, const Path& path) {
  return {.path = path,
          .settings = with(workload.affecting(path.route, request.settings), request.swept, size),
          .machine = std::string{kLocalMachine}};
}

bool answers(const WorkloadInfo& workload, const Request& request, const Point& point) {
  if (!point.settings.contains(request.swept)) return false;
  const auto size = number(point.settings, request.swept);
  if (!request.sizes.contains(size)) return false;
  // A point taken before a parameter existed ran at that parameter's default.
  return std::ranges::all_of(workload.parameters, [&](const Parameter& parameter) {
    if (parameter.id == request.swept || !parameter.affects(point.path.route)) return true;
    const auto taken = point.settings.find(parameter.id);
    return (taken == point.settings.end() ? parameter.initial : taken->second) ==
           request.settings.at(parameter.id);
  });
}

}  // namespace breakeven
