#include "core/model/path.hpp"

namespace breakeven {
namespace {

struct RouteText {
  std::string_view label;
  std::string_view coverage;
};

constexpr auto kRouteTexts = std::to_array<RouteText>({
    {"CPU, 1 core", "the computation on one core"},
    {"CPU, all cores", "the computation on all cores"},
    {"GPU, data resident", "launch and wait, with the data on the GPU already"},
    {"GPU with copies", "upload, launch and download"},
    {"GPU with allocation", "allocate, upload, launch, download and free"},
    {"GPU, pinned copies", "upload, launch and download, from pinned memory"},
    {"GPU, pipelined", "staging, copies and kernels, overlapped, from ordinary memory and back"},
    {"GPU, no wait (a mistake)", "the launch alone, without waiting for the result"},
    {"Unnamed", "what its source does not say"},
});

}  // namespace

std::string_view label(Route route) { return kRouteTexts.at(static_cast<std::size_t>(route)).label; }

std::string_view coverage(Route route) { return kRouteTexts.at(static_cast<std::size_t>(route)).coverage; }

bool doesMore(const Path& path, const Path& other) {
  if (path.variant != other.variant || path.route == other.route || !onGpu(path.route)) return false;
  switch (other.route) {
    case Route::GpuUnsynced:
      return true;
    case Route::GpuResident:
      return path.route != Route::GpuUnsynced;
    case Route::GpuCopies:
      return path.route == Route::GpuAllocating;
    default:
      return false;
  }
}

std::string id(const Path& path) {
  return fmt::format("{}{}{}", id(path.route), path.variant.empty() ? "" : ":", path.variant);
}

Path parsePath(std::string_view text) {
  const auto colon = text.find(':');
  if (colon == std::string_view::npos) return {parseId<Route>(text, "path"), ""};
  const Route route = colon == 0 ? Route::GpuResident : parseId<Route>(text.substr(0, colon), "path");
  return {route, std::string{text.substr(colon + 1)}};
}

}  // namespace breakeven
