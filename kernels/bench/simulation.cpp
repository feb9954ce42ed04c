#include "kernels/bench/simulation.hpp"

#include "core/system/system.hpp"
#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/verification.hpp"
#include "kernels/devices/kernel_files.hpp"
#include "kernels/devices/simulator/device.hpp"
#include "kernels/harness/host_data.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven {
namespace {

// A block is taken to be endless after this many steps, and this many more for each operation of the whole
// call.
constexpr double kStepsOfAnyBlock = 4e6;
constexpr double kStepsOfOperation = 100;
/// The most work of an awkward size.
constexpr double kMostCheckedWork = 2e7;
/// Up to this work, the check makes two calls, since a kernel is timed over many.
constexpr double kMostRepeatedWork = 1e5;

std::vector<SourceFile> sourcesFor(const CompiledKernel* own) {
  if (own != nullptr) return {{std::string{kOwnFile}, own->own.source}};
  std::vector<SourceFile> sources;
  for (const auto& [path, text] : kernelSources())
    sources.push_back({fmt::format("kernels/{}", path), std::string{text}});
  return sources;
}

simulator::Contents startOf(std::size_t number, const Buffer& buffer, const Filler& filler) {
  return [=](Index offset, std::span<std::byte> page) {
    const Index size = buffer.elementBytes();
    const Range elements{offset / size, std::min(std::ssize(page), buffer.bytes() - offset) / size};
    if (filler) return filler(number, elements, page.data());
    fillRandomly(page.data(), buffer.element, number, elements);
  };
}

/// A job's buffers in the simulator, which makes up the parts that a kernel touches.
class SimulatedData {
 public:
  SimulatedData(simulator::Simulator& device, const Workload& workload, const Job& job)
      : device_{device},
        workload_{workload},
        job_{job},
        filler_{fillerOf(workload, job)},
        piece_{{0, job.plan.rows}, {0, job.plan.columns}} {
    for (std::size_t i = 0; const Buffer& buffer : job.plan.buffers) {
      piece_.views.at(i) = {memory_.emplace_back(device.allocate(buffer.bytes()))->at.device, buffer.columns};
      simulator::Array& array = device.arrayAt(piece_[i]);
      array.onlyRead = buffer.access == Access::In;
      if (buffer.element != Element::Byte) array.elementBytes = static_cast<int>(buffer.elementBytes());
      if (buffer.isRead()) array.reset(startOf(i, buffer, filler_));
      ++i;
    }
  }

  [[nodiscard]] const GpuPiece& piece() const { return piece_; }

  /// Throws WrongResult.
  void check() {
    Piece host{piece_.rows, piece_.columns};
    std::vector<std::vector<std::byte>> copies(job_.plan.buffers.size());
    for (std::size_t i = 0; const Buffer& buffer : job_.plan.buffers) {
      if (buffer.access != Access::Scratch) copies[i].resize(static_cast<std::size_t>(buffer.bytes()));
      if (buffer.access == Access::In) startOf(i, buffer, filler_)(0, copies[i]);
      if (buffer.isChecked()) device_.arrayAt(piece_[i]).read(0, copies[i]);
      host.views.at(i) = {copies[i].data(), buffer.columns};
      ++i;
    }
    workload_.check(job_, host, Team{1});
  }

 private:
  simulator::Simulator& device_;
  const Workload& workload_;
  const Job& job_;
  Filler filler_;
  GpuPiece piece_;
  std::vector<std::unique_ptr<Memory>> memory_;
};

/// Gives the inspection its files, under the names that a user knows them by.
void attachFiles(Inspection& inspection, const std::vector<SourceFile>& sources, const CompiledKernel* own) {
  const auto rename = [&](std::string& file) {
    file = own != nullptr ? own->own.name : file.substr(file.rfind('/') + 1);
  };
  for (SourceFile source : sources) {
    const auto isInIt = [&](const LineCounts& counts) { return counts.line.file == source.name; };
    if (own == nullptr && std::ranges::none_of(inspection.lines, isInIt)) continue;
    const bool isHeader = source.name.ends_with(".cuh");
    rename(source.name);
    inspection.files.insert(isHeader ? inspection.files.end() : inspection.files.begin(), std::move(source));
  }
  for (LineCounts& counts : inspection.lines) rename(counts.line.file);
  if (inspection.fault) rename(inspection.fault->line.file);
  std::ranges::stable_sort(inspection.lines, {}, [&](const LineCounts& counts) {
    return std::ranges::find(inspection.files, counts.line.file, &SourceFile::name);
  });
}

void requireSimulable(const WorkloadInfo& workload, const Job& job) {
  const Demand demand = workload.demand(job.settings, job.variant);
  if (demand.launches == 0) throw Unavailable{"it is one copy, and has no kernel"};
  const bool fits = 2 * demand.roundTripBytes < static_cast<double>(system::availableRam()) / 8;
  if (!fits || job.plan.work().footprint >= simulator::kLargestBuffer)
    throw Unavailable{"at this size its data is too large to simulate"};
}

/// Returns what is wrong with the result, if it could be checked.
std::optional<Fault> callAndCheck(const GpuKernel& kernel, simulator::Simulator& device,
                                  const Workload& workload, const Job& job) try {
  SimulatedData data{device, workload, job};
  device.startCall();
  kernel.run(data.piece());
  const bool checkable = !device.census().sampled() && !device.census().watch().fault;
  if (checkable) data.check();
  return device.census().watch().fault;
} catch (const WrongResult& error) {
  const auto& suspicion = device.census().watch().suspicion;
  if (!suspicion) return Fault{.what = error.what()};
  return Fault{.line = suspicion->line, .what = fmt::format("{}, and {}", suspicion->what, error.what())};
}

/// The counts are those of the first call.
Inspection simulateCalls(const WorkloadInfo& workload, const Settings& settings, const std::string& variant,
                         const CompiledKernel* own, double steps, const Steering& steering, bool twice) {
  const Workload& definition = workloadFor(workload);
  const Job job{workload.affecting(Route::GpuResident, settings), variant, definition.plan(settings)};
  const std::vector<SourceFile> sources = sourcesFor(own);
  const simulator::Effort effort{
      .inAll = steps,
      .inBlock = kStepsOfAnyBlock + (kStepsOfOperation * job.plan.operations * job.plan.weight),
      .launches = own == nullptr ? workload.demand(job.settings, variant).launches : 0};
  Inspection inspection{.variant = variant, .operations = job.plan.operations};
  try {
    requireSimulable(workload, job);
    Gpu gpu{[&] { return std::make_unique<simulator::Simulator>(sources, effort, steering); }};
    auto& device = static_cast<simulator::Simulator&>(gpu.device());
    if (own != nullptr)
      gpu.adopt({.own = own->own, .ptx = own->ptx, .image = own->ptx, .imageEntries = own->entries});
    const GpuKernel kernel = definition.gpuKernel(job, Launcher{gpu, job, steering, false});
    inspection.fault = callAndCheck(kernel, device, definition, job);
    device.census().report(inspection);
    if (twice && !inspection.fault) {
      inspection.fault = callAndCheck(kernel, device, definition, job);
      if (inspection.fault) inspection.fault->what.insert(0, "in a second call, ");
    }
  } catch (const simulator::LibraryCall& library) {
    inspection.library = library.what();
  } catch (const Unavailable& error) {
    inspection.obstacle = error.what();
  } catch (const OutOfMemory& error) {
    inspection.obstacle = error.what();
  }
  if (inspection.fault) inspection.fault->where = describe(workload, settings);
  attachFiles(inspection, sources, own);
  return inspection;
}

}  // namespace

Inspection simulate(const WorkloadInfo& workload, const Settings& settings, const std::string& variant,
                    const CompiledKernel* own, double steps, const Steering& steering) {
  return simulateCalls(workload, settings, variant, own, steps, steering, false);
}

SimulatedCheck checkInSimulator(const WorkloadInfo& workload, const CompiledKernel& own,
                                const Steering& steering) {
  SimulatedCheck check;
  for (const Settings& settings : awkwardShapes(workload)) try {
      const double amount = workload.work(settings).amount();
      if (amount > kMostCheckedWork) break;
      const Inspection inspection = simulateCalls(workload, settings, std::string{kOwnVariant}, &own,
                                                  kStepsWithPatience, steering, amount <= kMostRepeatedWork);
      check.fault = inspection.fault;
      check.obstacle = inspection.sampled ? "it takes too long to simulate" : inspection.obstacle;
      if (check.fault || !check.obstacle.empty()) break;
      ++check.passed;
    } catch (const InputError& error) {
      throw InputError{
          fmt::format("{} failed at {}: {}", own.own.name, describe(workload, settings), error.what())};
    }
  return check;
}

Inspection simulateOwn(const WorkloadInfo& workload, const Settings& settings, const CompiledKernel& own,
                       const SimulatedCheck& check, double steps, const Steering& steering) {
  Inspection inspection{.variant = std::string{kOwnVariant}, .files = {{own.own.name, own.own.source}}};
  const bool ends = !check.fault || check.fault->kind != FaultKind::Endless;
  try {
    if (ends) inspection = simulate(workload, settings, inspection.variant, &own, steps, steering);
  } catch (const InputError& error) {
    inspection.obstacle = error.what();
  }
  if (check.fault) inspection.fault = check.fault;
  return inspection;
}

}  // namespace breakeven
