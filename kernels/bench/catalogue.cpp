#include "kernels/bench/catalogue.hpp"

#include "core/base/units.hpp"
#include "core/system/system.hpp"
#include "kernels/bench/source_files.hpp"
#include "kernels/harness/trials.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven {

#define BREAKEVEN_WORKLOAD(name)                     \
  namespace name {                                   \
  Workload workload();                               \
  GpuKernel gpuKernel(const Job& job, Launcher gpu); \
  }
#include "kernels/workloads/workloads.def"
#undef BREAKEVEN_WORKLOAD

namespace {

Workload withGpu(Workload workload, GpuFactory factory) {
  workload.gpuKernel = factory;
  return workload;
}

const std::vector<Workload>& workloads() {
  static const std::vector<Workload> all{
#define BREAKEVEN_WORKLOAD(name) withGpu(name::workload(), name::gpuKernel),
#include "kernels/workloads/workloads.def"
  };
  return all;
}

void applyLaunchShape(const Settings& settings, Demand& demand) {
  for (const char* name : {"block", "grid"}) {
    if (amountOf(settings, name) > 0) demand.usualShape[name] = Index{0};
  }
  if (demand.usualShape.empty()) return;
  if (amountOf(settings, "block") > 0) demand.blockThreads = amountOf(settings, "block");
  const double coveringBlocks = std::ceil(demand.threads / demand.resultsOfThread / demand.blockThreads);
  demand.blocks = amountOf(settings, "grid");
  demand.startedBlocks = demand.blocks > 0 ? demand.blocks : coveringBlocks;
  demand.turnsOfThread = std::ceil(coveringBlocks / demand.startedBlocks);
  if (demand.blocks > 0) demand.threads = std::min(demand.threads, demand.blocks * demand.blockThreads);
}

Demand demandOf(const Workload& workload, const Settings& settings, const std::string& variant) {
  const Job job{settings, variant, workload.plan(settings)};
  Demand demand{.vram = vramRulesOf(settings),
                .splits = job.plan.rows > 1,
                .spillsInParts = job.plan.splitsInPlace(),
                .threads = static_cast<double>(job.plan.rows) * static_cast<double>(job.plan.columns)};
  for (const auto& buffer : job.plan.buffers) {
    const double bytes = static_cast<double>(buffer.rows) * static_cast<double>(buffer.rowBytes());
    ++demand.buffers;
    demand.rereads = demand.rereads || (buffer.isRead() && !buffer.byRows() && bytes > kMiB);
    demand.uploads += buffer.isRead() ? 1 : 0;
    demand.uploadBytes += buffer.isRead() ? bytes : 0;
    demand.downloads += buffer.isWritten() ? 1 : 0;
    demand.downloadBytes += buffer.isWritten() ? bytes : 0;
  }
  if (workload.demand != nullptr) workload.demand(job, demand);
  applyLaunchShape(settings, demand);
  demand.stagingThreads = amountOf(settings, "threads");
  if (chosen(settings, "precision", "f64")) demand.inF32 = Settings{{"precision", "f32"}};
  if (chosen(settings, "cache", "cold")) demand.beyondModel = "cold caches";
  if (variant == kOwnVariant) demand.beyondModel = "way to run your kernel";
  return demand;
}

std::vector<WorkloadInfo> describeAll() {
  const auto room = static_cast<double>(system::availableRam()) / 3;
  std::vector<WorkloadInfo> infos;
  for (const auto& workload : workloads()) {
    WorkloadInfo& info = infos.emplace_back(workload.info);
    info.work = [plan = workload.plan](const Settings& settings) { return plan(settings).work(); };
    info.demand = [&workload](const Settings& settings, const std::string& variant) {
      return demandOf(workload, settings, variant);
    };
    info.inF64 = [](const Settings& settings) { return elementOf(settings) == Element::F64; };
    info.takesOwnKernel = workload.signature.parameters != nullptr;
    info.editableCopy = [id = info.id](const std::string& variant) { return editableCopyOf(id, variant); };
    info.cpuSource = cpuSourceOf(info.id);
    auto& [first, last, listed] = info.sizes;
    while (last / 2 > first && info.work(with(info.defaults(), "size", last)).footprint > room) last /= 2;
  }
  return infos;
}

}  // namespace

Catalogue catalogue() {
  static const auto infos = describeAll();
  return infos;
}

const Workload& workloadFor(const WorkloadInfo& info) {
  return workloads()[static_cast<std::size_t>(&findWorkload(catalogue(), info.id) - catalogue().data())];
}

Job jobOf(const WorkloadInfo& workload, const Settings& settings, const Path& path) {
  return {workload.affecting(path.route, settings), path.variant, workloadFor(workload).plan(settings)};
}

}  // namespace breakeven
