#include "core/formats/findings_json.hpp"

#include "core/base/json.hpp"
#include "core/narration/report.hpp"
#include "core/narration/why.hpp"

namespace breakeven {
namespace {

Json jsonOf(const std::optional<Edge>& edge) {
  if (!edge) return nullptr;
  return {{"size", std::llround(edge->size)},
          {"low", std::llround(edge->low)},
          {"high", std::llround(edge->high)},
          {"kind", id(edge->kind)}};
}

Json jsonOf(const WorkloadInfo& workload, const Verdict& verdict) {
  const auto& [baseline, challenger] = verdict.comparison;
  Json json{{"baseline", baseline ? workload.handleOf(*baseline) : "cpu"},
            {"challenger", workload.handleOf(challenger)},
            {"wins", Json::array()},
            {"gaps", Json::array()},
            {"wild", Json::array()}};
  json["first"] = std::llround(verdict.duels.front().size);
  json["last"] = std::llround(verdict.duels.back().size);
  for (const auto& range : verdict.wins)
    json["wins"].push_back({{"from", jsonOf(range.from)}, {"to", jsonOf(range.to)}});
  for (const auto& gap : verdict.gaps) {
    json["gaps"].push_back(
        {{"first", std::llround(gap.first)}, {"last", std::llround(gap.last)}, {"status", id(gap.status)}});
  }
  for (const auto& duel : verdict.wild) json["wild"].push_back(std::llround(duel.size));
  return json;
}

Json jsonOf(const Cliff& cliff) {
  return {{"size", std::llround(cliff.size)}, {"factor", cliff.factor}, {"outgrown", id(cliff.outgrown)}};
}

void addExplanation(const WorkloadInfo& workload, const Run& run, std::int64_t size, Json& json) {
  const auto explanation = explain(workload, run, mainPath(workload, run.request).value_or(Path{}), size);
  json["at"] = size;
  json["cause"] = id(explanation ? explanation->cause : Cause::Unknown);
  if (!explanation) return;
  json["why"] = whyOf(workload, run, *explanation);
  if (explanation->advice != Advice::None) json["try"] = adviceOf(workload, run, *explanation);
}

}  // namespace

std::string toFindingsJson(const WorkloadInfo& workload, const Run& run, std::int64_t explained) {
  const Findings findings = findingsOf(workload, run);
  Json json{{"headline", headlineOf(workload, run, findings)},
            {"unfinished", run.unfinished},
            {"disturbed", isDisturbed(run)},
            {"caveats", Json::array()}};
  for (const Caveat caveat : findings.caveats) json["caveats"].push_back(id(caveat));
  addExplanation(workload, run, explained, json);
  json["comparisons"] = Json::array();
  for (const auto& verdict : findings.verdicts) json["comparisons"].push_back(jsonOf(workload, verdict));
  json["cliffs"] = Json::array();
  for (const auto& cliff : findings.cliffs) json["cliffs"].push_back(jsonOf(cliff));
  return dump(json, 2) + '\n';
}

}  // namespace breakeven
