#pragma once

#include <mutex>

#include "core/base/resources.hpp"
#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven {

/// Runs that the product made earlier on real hardware. Any thread may ask; files are parsed on first use.
class Recordings {
 public:
  Recordings(std::span<const Resource> files, Catalogue catalogue) : files_{files}, catalogue_{catalogue} {}

  [[nodiscard]] Catalogue catalogue() const { return catalogue_; }

  [[nodiscard]] std::vector<std::string> ids() const;
  /// From the run that measured its roofs.
  [[nodiscard]] Machine machine(const std::string& recording) const;

  /// One workload's runs, with their points marked as recorded.
  [[nodiscard]] const std::vector<Run>& runs(const std::string& recording, const std::string& workload) const;

  /// The values of a parameter that the request's recording has, in order.
  [[nodiscard]] std::vector<Value> values(const Request& request, const std::string& parameter) const;
  /// Whether it has three values or more of this parameter, with all other settings as the request has them.
  [[nodiscard]] bool varies(const Request& request, const std::string& parameter) const;
  /// The recorded settings that differ least from the request's, with the same value for `keep` if possible.
  [[nodiscard]] Settings nearest(const Request& request, const std::string& keep = "") const;

 private:
  std::span<const Resource> files_;
  Catalogue catalogue_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Machine> machines_;
  mutable std::map<std::pair<std::string, std::string>, std::vector<Run>> runs_;
};

}  // namespace breakeven
