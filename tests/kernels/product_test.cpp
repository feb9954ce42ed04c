#include "kernels/contract/shares.hpp"
#include "kernels/contract/workload.hpp"
#include "kernels/host/catalogue.hpp"
#include "kernels/host/host_data.hpp"
#include "kernels/host/modules.hpp"
#include "tests/support/property.hpp"

namespace breakeven::testing {
namespace {

using Done = std::vector<std::pair<int, Index>>;

TEST(Shares, GoToTheirOwnerFromTheFrontAndToAHelperFromTheBack) {
  Shares shares{2, 4};
  Done slow;
  Done fast;
  const auto always = [](int /*owner*/, Index /*left*/) { return true; };
  shares.work(0, always, [&](int owner, Index block) {
    slow.emplace_back(owner, block);
    if (block == 1) shares.work(1, always, [&](int other, Index own) { fast.emplace_back(other, own); });
  });
  EXPECT_EQ(slow, (Done{{0, 0}, {0, 1}}));
  EXPECT_EQ(fast, (Done{{1, 0}, {1, 1}, {1, 2}, {1, 3}, {0, 3}, {0, 2}}));
}

TEST(Shares, StayWithTheirOwnerWhereHelpDoesNotPay) {
  Shares shares{3, 1};
  Done done;
  shares.work(
      0, [](int owner, Index /*left*/) { return owner == 2; },
      [&](int owner, Index block) { done.emplace_back(owner, block); });
  EXPECT_EQ(done, (Done{{0, 0}, {2, 0}}));
}

/// A team larger than this machine's cuts the work as a larger machine would.
TEST(CpuProduct, IsRightForAnyShapeAndTeam) {
  const WorkloadInfo& workload = findWorkload(catalogue(), "gemm");
  HostData data;
  for (const auto& level : cpuLevels()) {
    Modules modules{level};
    forAll(
        [&] {
          const auto edge = [] { return anyFrom(1, *rc::gen::element(20, 200, 200, 1300)); };
          Settings settings{
              {"size", edge()}, {"m", edge()}, {"k", edge()}, {"precision", *rc::gen::element("f32", "f64")}};
          settings.merge(workload.defaults());
          const Job job{settings, "", workloadFor(workload).plan(settings)};
          const Piece host = data.provide(job.plan, true, Team{});
          data.reset(job.plan, Team{});
          modules.cpuKernel(workload.id, job).run(host, Team{*rc::gen::element(1, 2, 3, 6, 7, 16, 24)});
          workloadFor(workload).check(job, host, Team{});
        },
        150);
  }
}

}  // namespace
}  // namespace breakeven::testing
