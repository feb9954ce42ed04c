#include "kernels/host/catalogue.hpp"

#include "core/model/units.hpp"
#include "core/system/system.hpp"
#include "kernels/contract/workload.hpp"

namespace breakeven {

#define BREAKEVEN_WORKLOAD(name) \
  namespace name {               \
  Workload workload();           \
  }
#include "kernels/workloads.def"
#undef BREAKEVEN_WORKLOAD

namespace {

const std::vector<Workload>& workloads() {
  static const std::vector<Workload> all{
#define BREAKEVEN_WORKLOAD(name) name::workload(),
#include "kernels/workloads.def"
  };
  return all;
}

Demand demandOf(const Workload& workload, const Settings& settings, const std::string& variant) {
  const Job job{settings, variant, workload.plan(settings)};
  Demand demand{.splits = job.plan.rows > 1,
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
  if (amountOf(settings, "grid") > 0) {
    demand.blocks = amountOf(settings, "grid");
    const Index block = number(settings, "block");
    demand.threads = std::min(demand.threads, demand.blocks * static_cast<double>(block > 0 ? block : 256));
  }

  if (chosen(settings, "cache", "cold")) demand.beyondModel = "caches";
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
    info.takesOwnKernel = workload.signature.kernel != nullptr;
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

}  // namespace breakeven
