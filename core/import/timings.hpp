#pragma once

#include "core/model/run.hpp"

namespace breakeven::import {

/// Gathers other programs' times, series by series, into a run.
class Timings {
 public:
  struct Sample {
    std::int64_t size = 0;
    /// 0 for a gap.
    double seconds = 0;
    Phases phases;
    /// Why it is a gap.
    std::string reason;
  };

  /// The number of the series with this name. Without a route, the name says which processor it ran on.
  std::size_t series(std::string name, std::optional<Route> route = std::nullopt);
  void add(std::size_t series, Sample sample) { series_[series].samples.push_back(std::move(sample)); }
  /// Samples of one series and size become one point: their median.
  Run finish(std::string sizeLabel, std::vector<std::string> notes) &&;

 private:
  struct Series {
    Path path;
    bool guessed = false;
    std::vector<Sample> samples;
  };

  std::vector<Series> series_;
};

/// A run with these points, which are all imported.
Run importedRun(std::vector<Path> paths, std::vector<Point> points, std::string sizeLabel,
                std::vector<std::string> notes);

/// The lower-case words of a name such as "BM_gpuTime (ms)".
std::vector<std::string> wordsOf(std::string_view name);
bool hasWord(std::span<const std::string> words, std::initializer_list<std::string_view> any);
/// The route that a series' name tells of, if it does.
std::optional<Route> routeNamed(std::string_view name);

}  // namespace breakeven::import
