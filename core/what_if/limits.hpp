#pragma once

// What the model declines, and how far it trusts the rest. docs/model.md has the evidence.

#include "core/what_if/formula.hpp"

namespace breakeven::whatif {

double vramLimitOf(const GpuPreset& preset, const Demand& demand);

/// Sets the call's overflow as the harness would place it. Throws OutOfMemory or Unavailable where the
/// harness would, and Unavailable for what the model cannot describe.
void admit(const GpuPreset& preset, Route route, Call& call);

/// A predicted time, with the model's doubt as its interval.
Timing withDoubt(double seconds, bool validated);

}  // namespace breakeven::whatif
