#pragma once

#include <set>

#include "core/commands/program.hpp"
#include "core/measure/steering.hpp"
#include "core/model/point.hpp"

namespace breakeven::commands {

/// One run of a program.
struct Call {
  /// Of the whole process.
  double seconds = 0;
  /// A point for each curve whose time it printed, named by its label.
  std::vector<Point> printed;
  /// Every label that an answer can be about, in lower case.
  std::set<std::string> labels;
  Status status = Status::Ok;
  std::string reason;
  bool timedOut = false;
};

/// Reads the labelled times in a program's output as a log's are read. Throws import::Doubt.
void readOutput(std::string_view output, std::int64_t size, const import::Answers& answers, Call& call);

/// Throws InputError if the program cannot be started, import::Doubt, and Interrupted.
Call callAt(const Program& program, std::int64_t size, const Commands& commands,
            const import::Answers& answers, const FolderFilter& withoutFolders, const Steering& steering);

}  // namespace breakeven::commands
