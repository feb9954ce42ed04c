#include "core/lessons/claim.hpp"

#include <iterator>
#include <sstream>

#include "core/analysis/explanation.hpp"

namespace breakeven {

std::vector<Path> Claim::paths() const {
  if (kind == Kind::Faster || kind == Kind::Near) return {path, other};
  if (kind == Kind::Crossover || kind == Kind::VramCliff) return {};
  return {path};
}

Claim parseClaim(const std::string& text) {
  std::istringstream stream{text};
  const std::vector<std::string> words{std::istream_iterator<std::string>{stream}, {}};
  Claim claim{.kind = parseId<Claim::Kind>(words.empty() ? "" : words[0], "claim")};
  const std::size_t paths = claim.paths().size();
  const bool hasCause = claim.kind == Claim::Kind::Because;
  if (words.size() != 1 + paths + (hasCause ? 1 : 0)) {
    throw InputError{fmt::format("the claim '{}' takes {} path{}{}", words[0], paths, paths == 1 ? "" : "s",
                                 hasCause ? " and a cause" : "")};
  }
  if (paths > 0) claim.path = parsePath(words[1]);
  if (paths > 1) claim.other = parsePath(words[2]);
  if (hasCause) claim.cause = parseId<Cause>(words[2], "cause");
  return claim;
}

std::string textOf(const Claim& claim) {
  std::string text{id(claim.kind)};
  for (const auto& path : claim.paths()) text += " " + id(path);
  if (claim.kind == Claim::Kind::Because) text += fmt::format(" {}", id(claim.cause));
  return text;
}

bool holds(const Claim& claim, const WorkloadInfo& workload, const Run& run, const Findings& findings,
           std::int64_t size) {
  const auto duel = [&] { return duelAt(run, {claim.other, claim.path}, static_cast<double>(size)); };
  switch (claim.kind) {
    case Claim::Kind::Faster:
      return duel().value_or(Duel{}).winner() > 0;
    case Claim::Kind::Near:
      return std::abs(duel().value_or(Duel{.lead = INFINITY}).lead) < std::log(2.0);
    case Claim::Kind::Because: {
      const auto explanation = explain(workload, run, claim.path, size);
      return explanation && explanation->cause == claim.cause;
    }
    case Claim::Kind::Timed:
      return medianAt(curveOf(run, claim.path), static_cast<double>(size)).has_value();
    case Claim::Kind::OutOfMemory:
      return std::ranges::any_of(run.points, [&](const Point& point) {
        return point.path == claim.path && point.status == Status::OutOfMemory && run.sizeOf(point) <= size;
      });
    case Claim::Kind::Traced:
      return std::ranges::any_of(run.points, [&](const Point& point) {
        return point.path == claim.path && point.timeline.seconds > 0;
      });
    case Claim::Kind::Crossover:
      return !findings.verdicts.empty() && findings.verdicts.front().crossover();
    case Claim::Kind::VramCliff:
      return findings.vramCliff() != nullptr;
  }
  return false;
}

}  // namespace breakeven
