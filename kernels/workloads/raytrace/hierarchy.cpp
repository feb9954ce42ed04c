#include <span>

#include <Eigen/Geometry>
#include <tbb/parallel_invoke.h>

#include "kernels/workloads/raytrace/scene.hpp"

namespace breakeven::raytrace {
namespace {

using Bounds = Eigen::AlignedBox3f;
constexpr int kBins = 16;

struct Item {
  Bounds bounds;
  Triangle triangle;
};

float areaOf(const Bounds& bounds) {
  const Eigen::Vector3f size = bounds.sizes();
  return (size.x() * size.y()) + (size.y() * size.z()) + (size.z() * size.x());
}

/// The axis to split along, and how many items go to the low side: the cut that a random ray finds cheapest.
std::pair<int, Index> cheapestCut(std::span<const Item> items) {
  Bounds centres;
  for (const auto& item : items) centres.extend(item.bounds.center());
  std::pair<int, Index> best{0, std::ssize(items) / 2};
  float least = INFINITY;
  for (int axis = 0; axis < 3; ++axis) {
    if (centres.sizes()[axis] < 1e-12F) continue;
    std::array<Bounds, kBins> bins;
    std::array<Index, kBins> counts{};
    for (const auto& item : items) {
      const float share = (item.bounds.center()[axis] - centres.min()[axis]) / centres.sizes()[axis];
      const auto bin = std::min<std::size_t>(kBins - 1, static_cast<std::size_t>(share * kBins));
      bins[bin].extend(item.bounds);
      ++counts[bin];
    }
    std::array<Bounds, kBins> above = bins;
    for (std::size_t bin = kBins - 1; bin > 0; --bin) above[bin - 1].extend(above[bin]);
    Bounds below;
    Index count = 0;
    for (std::size_t bin = 0; bin + 1 < kBins; ++bin) {
      below.extend(bins[bin]);
      count += counts[bin];
      const float cost = (areaOf(below) * static_cast<float>(count)) +
                         (areaOf(above[bin + 1]) * static_cast<float>(std::ssize(items) - count));
      if (cost < least) best = {axis, count};
      least = std::min(least, cost);
    }
  }
  return best;
}

/// Builds the subtree at `index` over items that start at triangle `first`. Returns the link to it, and its
/// bounds.
std::pair<int, Bounds> build(std::span<Item> items, Index first, std::span<Node> nodes, Index index,
                             int depth) {
  if (items.size() == 2) return {~static_cast<int>(first), items[0].bounds.merged(items[1].bounds)};
  auto [axis, count] = cheapestCut(items);
  // Halving from here on keeps the tree within the walker's stack.
  if (depth > 36) count = std::ssize(items) / 2;
  count = std::clamp<Index>(roundUp(count, 2), 2, std::ssize(items) - 2);
  std::ranges::nth_element(items, items.begin() + count, {},
                           [axis](const Item& item) { return item.bounds.center()[axis]; });

  std::array<std::pair<int, Bounds>, 2> children;
  const auto cut = static_cast<std::size_t>(count);
  const auto low = [&] { children[0] = build(items.first(cut), first, nodes, index + 1, depth + 1); };
  const auto high = [&] {
    children[1] = build(items.subspan(cut), first + count, nodes, index + (count / 2), depth + 1);
  };
  if (items.size() > 4096) {
    tbb::parallel_invoke(low, high);
  } else {
    low();
    high();
  }
  Node& node = nodes[static_cast<std::size_t>(index)];
  for (std::size_t side = 0; side < 2; ++side) {
    const auto& [link, bounds] = children[side];
    // The margin covers the rounding in the walker's test.
    const Vec3 margin{1e-5F, 1e-5F, 1e-5F};
    node.children[side] = link;
    node.boxes[side] = {Vec3{bounds.min().x(), bounds.min().y(), bounds.min().z()} - margin,
                        Vec3{bounds.max().x(), bounds.max().y(), bounds.max().z()} + margin};
  }
  return {static_cast<int>(index), children[0].second.merged(children[1].second)};
}

}  // namespace

std::vector<Node> buildHierarchy(std::vector<Triangle>& triangles) {
  std::vector<Item> items(triangles.size());
  std::ranges::transform(triangles, items.begin(), [](const Triangle& triangle) {
    Item item{.triangle = triangle};
    for (const Vec3 at :
         {triangle.corner, triangle.corner + triangle.edge1, triangle.corner + triangle.edge2})
      item.bounds.extend(Eigen::Vector3f{at.x, at.y, at.z});
    return item;
  });
  std::vector<Node> nodes((triangles.size() / 2) - 1);
  build(items, 0, nodes, 0, 0);
  std::ranges::transform(items, triangles.begin(), &Item::triangle);
  return nodes;
}

}  // namespace breakeven::raytrace
