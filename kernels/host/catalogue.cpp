#include "kernels/host/catalogue.hpp"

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

std::vector<WorkloadInfo> describeAll() {
  const auto room = static_cast<double>(system::availableRam()) / 3;
  std::vector<WorkloadInfo> infos;
  for (const auto& workload : workloads()) {
    WorkloadInfo& info = infos.emplace_back(workload.info);
    info.work = [plan = workload.plan](const Settings& settings) { return plan(settings).work(); };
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
