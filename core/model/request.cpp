#include "core/model/request.hpp"

#include <set>

#include "core/base/units.hpp"

namespace breakeven {
namespace {

std::int64_t parseSize(std::string_view text) {
  const auto size = parseQuantity(text);
  if (size == 0) throw InputError{fmt::format("a size must be at least 1, not '{}'", text)};
  return size;
}

}  // namespace

bool Sizes::contains(std::int64_t size) const {
  return listed.empty() ? first <= size && size <= last : std::ranges::binary_search(listed, size);
}

Sizes parseSizes(std::string_view text) {
  if (const auto dots = text.find(".."); dots != std::string_view::npos) {
    const auto from = text.substr(0, dots);
    const auto to = text.substr(dots + 2);
    if (from.empty() || to.empty() || to.starts_with('.')) {
      throw InputError{fmt::format("'{}' is not a range; write it like 1k..1M", text)};
    }
    Sizes range{parseSize(from), parseSize(to), {}};
    if (range.first > range.last) {
      throw InputError{fmt::format("the range {} is reversed; write {}..{}", text, to, from)};
    }
    return range;
  }
  std::set<std::int64_t> sizes;
  for (std::size_t at = 0; at <= text.size();) {
    const auto comma = std::min(text.find(',', at), text.size());
    sizes.insert(parseSize(text.substr(at, comma - at)));
    if (sizes.size() > kMostListedSizes) {
      throw InputError{fmt::format("too many sizes; the limit is {}", kMostListedSizes)};
    }
    at = comma + 1;
  }
  return {*sizes.begin(), *sizes.rbegin(), {sizes.begin(), sizes.end()}};
}

Request requestToTime(const Commands& commands, const Sizes& sizes) {
  check(commands);
  return {.workload = std::string{kCommands},
          .sizes = sizes,
          .settings = {{"size", std::int64_t{1}}},
          .commands = commands};
}

void Request::setGpu(std::string_view text) {
  constexpr std::int64_t kMostDevices = 1'000'000;
  const std::size_t colon = text.find(':');
  gpu = text.substr(0, colon);
  device = 0;
  if (colon == std::string_view::npos) return;
  if (!runsGpu()) throw InputError{fmt::format("unknown GPU '{}'; only live and opencl take a number", text)};
  device = static_cast<int>(std::min(parseQuantity(text.substr(colon + 1)), kMostDevices));
}

void Request::setComparison(const std::vector<std::string>& sides) {
  if (sides.size() != 2) throw InputError{"a comparison takes two paths, such as cpu-parallel,gpu-resident"};
  Comparison comparison{.challenger = parsePath(sides[1])};
  if (sides[0] != "cpu") {
    include(comparison.baseline.emplace(parsePath(sides[0])));
  } else if (std::ranges::all_of(paths, onGpu, &Path::route)) {
    include({Route::CpuParallel});
  }
  include(comparison.challenger);
  compare = comparison;
}

}  // namespace breakeven
