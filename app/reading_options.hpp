#pragma once

#include <CLI/CLI.hpp>

namespace breakeven {

/// The options that say how timings are read, which both programs take.
inline void addReadingOptions(CLI::App& command, std::string& unit, std::vector<std::string>& roles,
                              std::vector<std::string>& compare) {
  command.add_option("--unit", unit, "Of columns that name none: s, ms, us, ns, or a rate such as GB/s");
  command
      .add_option(
          "--as", roles,
          "What a column or curve is: size, cpu, gpu, time, upload, kernel, download, overhead, total, "
          "group, unit, calls, check or ignore")
      ->type_name("NAME=ROLE")
      ->allow_extra_args(false);
  command.add_option("--compare", compare, "Ask where the curve Q beats P")
      ->type_name("P,Q")
      ->allow_extra_args(false)
      ->delimiter(',');
}

}  // namespace breakeven
