#pragma once

#include <filesystem>

#include "core/commands/ledger.hpp"
#include "core/measure/planner.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// Sweeps the user's own commands. It works in their folder, so it belongs in a process of its own.
class CommandSource final : public Source {
 public:
  explicit CommandSource(Machine machine) : machine_{std::move(machine)} {}

  void serve(const Request& request, const Steering& steering, const Send& send) override;

 private:
  void sweep(const Request& request, const Steering& steering, const Send& send);
  /// What is known of the request so far.
  [[nodiscard]] Run runFor(const Request& request) const;
  [[nodiscard]] std::vector<Step> plan(const Run& run);
  void measure(const Request& request, const Step& step, const Steering& steering);
  [[nodiscard]] bool allHaveWorked() const;

  Machine machine_;
  /// What the ledger is of, and when the files that they name were written.
  Commands commands_;
  Effort effort_ = Effort::Quick;
  std::vector<std::filesystem::file_time_type> written_;
  commands::Ledger ledger_{{}, {}};
  /// How often each size has been measured.
  std::map<std::int64_t, int> looks_;
};

}  // namespace breakeven
