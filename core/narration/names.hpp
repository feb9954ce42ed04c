#pragma once

#include "core/analysis/duel.hpp"

namespace breakeven {

/// The text as it is or, if the run's "GPU" is a CPU that speaks OpenCL, without that word.
std::string inWordsOf(const Run& run, std::string text);

/// What sentences and charts call the curves and the sizes of one run.
class Names {
 public:
  Names(const WorkloadInfo& workload, const Run& run) : workload_{workload}, run_{run} {}

  /// The path's label, which does not call data resident that is not, and says if TF32 was used.
  [[nodiscard]] std::string label(const Path& path) const;
  [[nodiscard]] std::string quoted(const Path& path) const { return "“" + label(path) + "”"; }
  /// A point of this path whose data is not all in VRAM, or null.
  [[nodiscard]] const Point* firstBeyondVram(const Path& path) const;

  /// "n = 900", "n ≈ 900" and "900".
  [[nodiscard]] std::string size(double value) const { return workload_.phrase(run_.request.swept, value); }
  [[nodiscard]] std::string about(double value) const {
    return workload_.phrase(run_.request.swept, value, true);
  }
  [[nodiscard]] std::string count(double value) const;
  /// "n = 16 to 4,096", or "16 to 4,096 elements". `link` joins the two.
  [[nodiscard]] std::string sizes(double first, std::string_view link, double last) const;

  /// "“GPU with copies” is 3.9× faster than “CPU, all cores”", or that they are too close to call.
  [[nodiscard]] std::string duel(const Duel& duel, const Path& challenger) const;

  /// Whether both sides have a point at the duel's size.
  [[nodiscard]] bool hasBothTimes(const Duel& duel, const Path& challenger) const {
    const std::int64_t size = std::llround(duel.size);
    return run_.find(duel.baseline, size) != nullptr && run_.find(challenger, size) != nullptr;
  }

 private:
  [[nodiscard]] std::string plainLabel(const Path& path) const;

  const WorkloadInfo& workload_;
  const Run& run_;
};

/// With its first letter in upper case, or in lower case.
std::string capitalised(std::string text);
std::string uncapitalised(std::string_view text);
/// "a, b and c".
std::string listOf(const std::vector<std::string>& items);
/// The sentences that are not empty, with spaces between them.
std::string paragraphOf(std::vector<std::string> sentences);

}  // namespace breakeven
