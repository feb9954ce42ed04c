#include "core/what_if/recordings.hpp"

#include <limits>
#include <set>

#include "core/formats/run_file.hpp"

namespace breakeven {

std::vector<std::string> Recordings::ids() const {
  std::set<std::string> ids;
  for (const auto& file : files_) ids.emplace(file.path.substr(0, file.path.find('/')));
  return {ids.begin(), ids.end()};
}

Machine Recordings::machine(const std::string& recording) const {
  const std::scoped_lock lock{mutex_};
  if (machines_.contains(recording)) return machines_[recording];
  const Resource* chosen = nullptr;
  for (const auto& file : files_) {
    const bool hasRoofs =
        file.text.substr(0, file.text.find("\"points\"")).find("gpu_roofs") != std::string_view::npos;
    if (file.path.starts_with(recording + "/") && (chosen == nullptr || hasRoofs)) chosen = &file;
  }
  if (chosen == nullptr) throw unknown("recording", recording, ids());
  // The points are most of the file, and not needed.
  const std::string_view head = chosen->text.substr(0, chosen->text.find("\"points\""));
  Machine machine = parseRun(fmt::format("{}\"points\": []}}", head), catalogue_).machines.at(0);
  machine.id = recording;
  return machines_[recording] = machine;
}

const std::vector<Run>& Recordings::runs(const std::string& recording, const std::string& workload) const {
  const std::scoped_lock lock{mutex_};
  if (const auto known = runs_.find({recording, workload}); known != runs_.end()) return known->second;
  std::vector<Run> parsed;
  for (const auto& file : files_) {
    if (!file.path.starts_with(fmt::format("{}/{}/", recording, workload))) continue;
    Run& run = parsed.emplace_back(parseRun(file.text, catalogue_));
    run.machines.at(0).id = recording;
    for (auto& point : run.points) {
      point.origin = Origin::Recorded;
      point.machine = recording;
    }
  }
  return runs_[{recording, workload}] = std::move(parsed);
}

std::vector<Value> Recordings::values(const Request& request, const std::string& parameter) const {
  std::set<Value> values;
  for (const auto& run : runs(request.gpu, request.workload)) {
    if (run.request.swept == request.swept) values.insert(run.request.settings.at(parameter));
  }
  return {values.begin(), values.end()};
}

bool Recordings::varies(const Request& request, const std::string& parameter) const {
  const auto differsOnlyInIt = [&](const Run& run) {
    const Settings aligned = with(run.request.settings, parameter, request.settings.at(parameter));
    return run.request.swept == request.swept && aligned == request.settings;
  };
  std::set<Value> values;
  for (const auto& run : runs(request.gpu, request.workload)) {
    if (differsOnlyInIt(run)) values.insert(run.request.settings.at(parameter));
  }
  return values.size() >= 3;
}

Settings Recordings::nearest(const Request& request, const std::string& keep) const {
  const WorkloadInfo& workload = findWorkload(catalogue_, request.workload);
  Settings best = request.settings;
  int least = std::numeric_limits<int>::max();
  for (const auto& run : runs(request.gpu, request.workload)) {
    if (run.request.swept != request.swept) continue;
    Settings candidate = request.settings;
    int distance = 0;
    for (const auto& parameter : workload.parameters) {
      const bool live = parameter.scope == Parameter::Scope::Threaded && !request.recordedCpu;
      const Value& recorded = run.request.settings.at(parameter.id);
      if (live || parameter.id == request.swept || recorded == candidate[parameter.id]) continue;
      candidate[parameter.id] = recorded;
      distance += parameter.id == keep ? 1000 : 2 + static_cast<int>(recorded != parameter.initial);
    }
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace breakeven
