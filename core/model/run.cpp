#include "core/model/run.hpp"

#include <tuple>

namespace breakeven {
namespace {

auto placeOf(const Run& run, const Path& path, std::int64_t size) {
  return std::ranges::partition_point(run.points, [&](const Point& point) {
    const auto other = run.sizeOf(point);
    return std::tie(other, point.path) < std::tie(size, path);
  });
}

}  // namespace

const Machine& Run::machine(std::string_view id) const {
  const auto found = std::ranges::find(machines, id, &Machine::id);
  if (found == machines.end()) throw InputError{fmt::format("machine '{}' is not described", id)};
  return *found;
}

const Point* Run::find(const Path& path, std::int64_t size) const {
  const auto at = placeOf(*this, path, size);
  return at != points.end() && at->path == path && sizeOf(*at) == size ? &*at : nullptr;
}

void Run::add(Point point) {
  const auto size = sizeOf(point);
  const auto at = points.begin() + (placeOf(*this, point.path, size) - points.cbegin());
  if (find(point.path, size) != nullptr) {
    *at = std::move(point);
  } else {
    points.insert(at, std::move(point));
  }
}

}  // namespace breakeven
