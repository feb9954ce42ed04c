#pragma once

#include "app/sources.hpp"
#include "tests/support/words.hpp"

namespace breakeven::testing {

/// Answers from the recordings and the model alone, so that a test gets the same on every machine.
inline Run recorded(Request request, const std::string& gpu = "h100") {
  static Sources sources;
  request.gpu = gpu;
  request.recordedCpu = true;
  Run run;
  sources.local.serve(request, Steering{}, [&](const Update& update) { breakeven::apply(run, update); });
  return run;
}

inline Request requestFor(const char* workload, const char* sizes, const std::vector<const char*>& paths,
                          const Settings& settings = {}) {
  Request request = findWorkload(catalogue(), workload).request();
  request.sizes = parseSizes(sizes);
  request.paths.clear();
  for (const char* path : paths) request.include(parsePath(path));
  for (const auto& [name, value] : settings) request.settings[name] = value;
  return request;
}

}  // namespace breakeven::testing
