#include "ui/state/edits.hpp"

namespace breakeven::ui {
namespace {

/// Timings that cannot be measured again can only be compared anew.
void requireOnlyComparison(const Request& before, const Request& edited) {
  Request compared = before;
  compared.compare = edited.compare;
  copySources(compared, edited);
  if (edited != compared || edited.compare == before.compare)
    throw InputError{
        "these timings come from a file, which cannot measure; pick a workload, or time your program"};
}

void requireFilesChosenAgain(const WorkloadInfo& workload, const Request& before, const Request& edited) {
  if (edited.workload != before.workload) return;
  for (const auto& parameter : workload.parameters) {
    const Value& value = edited.settings.at(parameter.id);
    const bool namesFile = parameter.kind == Parameter::Kind::File && value != parameter.initial;
    if (namesFile && value == before.settings.at(parameter.id)) {
      throw InputError{fmt::format("a saved run keeps only the name of its {}, so choose {} again",
                                   parameter.id, parameter.text(value))};
    }
  }
}

}  // namespace

void copySources(Request& to, const Request& from) {
  sourcesOf(to) = sourcesOf(from);
  to.whatIf = from.whatIf;
  to.effort = from.effort;
}

void settleEdit(Catalogue catalogue, const Document& document, const Request& before, Request& edited) {
  const Comparison compared = edited.compare.value_or(Comparison{});
  if (!edited.has(compared.challenger) || !edited.has(compared.baseline.value_or(compared.challenger)))
    edited.compare.reset();
  if (edited.across == edited.swept) edited.across.clear();
  if (!edited.abilities().measuresAgain) {
    requireOnlyComparison(before, edited);
    return document.workload().check(edited);
  }
  if (edited.commands) {
    check(*edited.commands);
    edited.setGpu(kGpuAuto);
    edited.recordedCpu = false;
    // A program of the user's may take only the sizes that they listed, so those stay.
    return workloadOf(catalogue, {.request = edited}).check(edited);
  }
  const WorkloadInfo& workload = findWorkload(catalogue, edited.workload);
  workload.check(edited);
  if (document.file()) requireFilesChosenAgain(workload, before, edited);
  edited.sizes.listed.clear();
}

}  // namespace breakeven::ui
