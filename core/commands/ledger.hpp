#pragma once

#include <map>

#include "core/commands/call.hpp"
#include "core/model/run.hpp"

namespace breakeven::commands {

/// Every call of the user's programs so far, and the curves that they make.
class Ledger {
 public:
  Ledger(std::vector<Program> programs, import::Answers answers);

  [[nodiscard]] const std::vector<Program>& programs() const { return programs_; }
  [[nodiscard]] const import::Answers& answers() const { return answers_; }

  void add(std::size_t program, std::int64_t size, Call call);
  [[nodiscard]] std::span<const Call> callsAt(std::size_t program, std::int64_t size) const;
  /// The smallest size at which the program has timed out, if it has.
  [[nodiscard]] std::optional<std::int64_t> timedOutAt(std::size_t program) const;
  /// Whether it has run to a good end at any size.
  [[nodiscard]] bool hasWorked(std::size_t program) const;
  /// Throws InputError for an answer about a name that no program has.
  void checkAnswers() const;

  /// They can change with each call. Throws import::Doubt if it is not clear whose they are.
  [[nodiscard]] std::vector<Path> paths() const;
  [[nodiscard]] std::vector<Point> pointsAt(std::int64_t size) const;

 private:
  struct Curve {
    std::size_t program = 0;
    /// What it has in the program's calls; empty for the whole process.
    std::string label;
    Path path;
  };

  struct Record {
    std::map<std::int64_t, std::vector<Call>> calls;
    /// The curves that it has printed, as its labels alone describe them.
    std::vector<Path> printed;
    /// The labels whose numbers differ from call to call.
    std::set<std::string> changing;
    bool worked = false;
  };

  [[nodiscard]] std::vector<Curve> curvesOf(std::size_t program) const;
  void giveSide(const Program& program, std::vector<Curve>& curves) const;
  [[nodiscard]] std::vector<Curve> curves() const;
  [[nodiscard]] Point pointOf(const Curve& curve, std::int64_t size) const;

  std::vector<Program> programs_;
  import::Answers answers_;
  std::vector<Record> records_;
  std::set<std::string> names_;
};

}  // namespace breakeven::commands
