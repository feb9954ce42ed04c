#pragma once

#include <vector>

#include "core/model/point.hpp"

namespace breakeven {

/// With fewer samples, an interval is their whole range.
constexpr int kSamplesForInterval = 9;

double median(std::vector<double> values);

/// The median of at least one sample, with a 95% confidence interval that assumes no distribution.
Timing summarise(std::vector<double> samples);

/// Whether the samples, in the order taken, drift, fall into two modes or leave the median vague.
bool isNoisy(const std::vector<double>& samples);

}  // namespace breakeven
