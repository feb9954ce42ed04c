#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/import/answers.hpp"
#include "core/model/commands.hpp"
#include "core/model/path.hpp"

namespace breakeven::commands {

/// Takes folders out of text that a run will keep, since a folder's name often holds its user's.
class FolderFilter {
 public:
  /// The current folder must be that of the commands.
  explicit FolderFilter(const Commands& commands);
  [[nodiscard]] std::string operator()(std::string text) const;

 private:
  /// Those that the commands name, which may have spaces; the longest first.
  std::vector<std::string> folders_;
};

/// One of the user's commands.
struct Program {
  std::string line;
  /// The line without folders, and that without the size: what a caption and a curve call it.
  std::string shown;
  std::string name;
  /// Whose it is, as the user says or else as its own words do.
  std::optional<Route> route;
  /// The user has said so.
  bool answered = false;
};

std::vector<Program> programsOf(const Commands& commands, const import::Answers& answers);

}  // namespace breakeven::commands
