#include "ui/charts/axis.hpp"

#include <cmath>

namespace breakeven::ui {
namespace {

std::vector<double> evenTicks(double low, double high, int most) {
  const double rough = (high - low) / std::max(most - 1, 1);
  double step = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < rough ? factor : 1;
  std::vector<double> ticks;
  for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high * (1 + 1e-9);
       ++i) {
    ticks.push_back(static_cast<double>(i) * step);
  }
  return ticks;
}

}  // namespace

Axis Axis::around(const Sizes& sizes) {
  const auto first = static_cast<double>(sizes.first);
  const auto last = static_cast<double>(sizes.last);
  const double air = first == last ? 1.5 : std::pow(last / first, 0.02);
  return {first / air, last * air};
}

Axis Axis::covering(double least, double most) {
  const auto snapped = [](double value, double (*round)(double)) {
    return std::pow(10, round(2 * std::log10(value)) / 2);
  };
  return {snapped(least / 1.15, std::floor), snapped(most * 1.15, std::ceil)};
}

double Axis::share(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double Axis::valueAt(double share) const {
  return logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

std::vector<double> Axis::ticks(int most, bool binary) const {
  if (!logarithmic || high / low < 5) return evenTicks(low, high, logarithmic ? most * 2 / 3 : most);
  const auto powers = [&](double base, const std::vector<double>& multiples) {
    std::vector<double> values;
    for (auto power = std::lround(std::floor(std::log(low) / std::log(base)));
         std::pow(base, power) <= high * 1.001; ++power) {
      for (const double multiple : multiples) {
        const double value = multiple * std::pow(base, power);
        if (value >= low / 1.001 && value <= high * 1.001) values.push_back(value);
      }
    }
    return values;
  };
  const auto choices = binary
                           ? std::vector{powers(2, {1}), powers(4, {1}), powers(32, {1}), powers(1024, {1})}
                           : std::vector{powers(10, {1, 2, 5}), powers(10, {1, 3}), powers(10, {1}),
                                         powers(100, {1}), powers(1000, {1})};
  const auto fitting =
      std::ranges::find_if(choices, [&](const auto& values) { return std::ssize(values) <= most; });
  return fitting == choices.end() ? choices.back() : *fitting;
}

std::vector<double> spread(std::vector<double> positions, double gap, double least, double most) {
  // Pool adjacent violators: neighbours that collide form a block, centred on where they want to be.
  struct Block {
    double sum;
    double count;
  };
  std::vector<Block> blocks;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Block block{positions[i] - (gap * static_cast<double>(i)), 1};
    for (; !blocks.empty() && blocks.back().sum / blocks.back().count > block.sum / block.count;
         blocks.pop_back()) {
      block = {block.sum + blocks.back().sum, block.count + blocks.back().count};
    }
    blocks.push_back(block);
  }
  const double latest = std::max(least, most - (gap * (static_cast<double>(positions.size()) - 1)));
  std::size_t i = 0;
  for (const auto& [sum, count] : blocks) {
    for (const auto end = i + static_cast<std::size_t>(count); i < end; ++i) {
      positions[i] = std::clamp(sum / count, least, latest) + (gap * static_cast<double>(i));
    }
  }
  return positions;
}

}  // namespace breakeven::ui
