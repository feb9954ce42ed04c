#pragma once

#include "core/measure/steering.hpp"
#include "core/model/machine.hpp"

namespace breakeven {

/// The command of breakeven-cli that prints `openClListing`.
constexpr const char* kListOpenCl = "list-opencl";

/// Loads every OpenCL driver, and describes their devices as JSON.
std::string openClListing();

/// Has another process do that, since a driver can crash or hang as soon as it is loaded. Throws Interrupted.
OpenClOffer surveyOpenCl(const Steering& steering);

/// Which package would give a driver to a GPU, of these makers, that has none; empty if there is no such GPU.
std::string adviceOnDrivers(const std::vector<int>& vendors, const std::vector<OpenClDevice>& devices);

}  // namespace breakeven
