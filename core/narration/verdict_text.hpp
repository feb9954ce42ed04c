#pragma once

#include "core/analysis/verdict.hpp"
#include "core/narration/names.hpp"

namespace breakeven {

/// "The GPU wins from n ≈ 900 on, copies included", without a full stop.
std::string claimOf(const Names& names, const Verdict& verdict);

/// Sentences on what the claim rests on: its intervals, its wild points and its gaps.
std::vector<std::string> evidenceOf(const Names& names, const Verdict& verdict);

/// "At n = 4,096, “GPU with copies” is 3.1× faster than “CPU, all cores”."
std::string bestCaseOf(const Names& names, const Verdict& verdict);

}  // namespace breakeven
