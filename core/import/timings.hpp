#pragma once

#include <set>

#include "core/import/words.hpp"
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
    Status status = Status::Skipped;
  };

  explicit Timings(const Answers& answers) : answers_{answers} {}

  /// The number of the series with this name. The user's answer overrules the route.
  std::size_t series(std::string name, Route route);
  void add(std::size_t series, Sample sample) { series_[series].samples.push_back(std::move(sample)); }
  /// An answer may be about this name, too.
  void knowName(std::string_view name) { names_.insert(lowerCase(name)); }
  /// Samples of one series and size become one point: their median.
  Run finish(const std::string& sizeLabel, std::vector<std::string> notes) &&;

 private:
  struct Series {
    Path path;
    std::vector<Sample> samples;
  };

  void checkAnswers() const;

  const Answers& answers_;
  std::vector<Series> series_;
  std::set<std::string> names_;
};

/// The order of a run's curves. The verdict's first challenger is a GPU's whole time, and not its kernel's.
int rankOf(const Path& path);

/// The route of a curve that has this role, and whose name tells of `named`.
Route routeFor(Role role, Route named);

/// A run with these points, which are all imported.
Run importedRun(std::vector<Path> paths, std::vector<Point> points, const std::string& sizeLabel,
                std::vector<std::string> notes);

/// One run of several files that have one curve each. A curve that does not say whose it is takes its file's
/// name.
Run joined(std::span<const Run> runs, const Answers& answers);

}  // namespace breakeven::import
