#include "kernels/harness/workload.hpp"

#include <limits>
#include <numeric>

#include "kernels/workloads/convolution/definition.hpp"

namespace breakeven::convolution {
namespace {

/// A grid is at most 65,535 blocks high.
constexpr Index kLargestImage = 1 << 18;

Plan plan(const Settings& settings) {
  const Index n = number(settings, "size");
  const Index edge = number(settings, "filter");
  const Index halo = edge - 1;
  const Element element = elementOf(settings);
  return {.buffers = {{Access::In, element, n + halo, n + halo, Split::Rows, halo},
                      {Access::In, element, edge, edge},
                      {Access::Out, element, n, n, Split::Rows}},
          .rows = n,
          .grain = 128,
          .operations = 2 * static_cast<double>(n * n * edge * edge)};
}

void demand(const Job& job, Demand& asks) {
  asks.threads = static_cast<double>(job.plan.rows * job.plan.rows);
  const bool sharesInputs = number(job.settings, "filter") > 1;
  const bool isTeaching = !job.variant.empty() && job.variant != kOwnVariant;
  if (!sharesInputs || !isTeaching) return;
  const std::string loaded = job.variant == "naive" ? "its input and its weight" : "its input";
  asks.mistake = {.what = "each product loads " + loaded + " anew, where a register could serve several"};
}

/// Freivalds' idea: a randomly weighted sum of each row of results follows from such sums of the input's
/// rows.
template <class T>
class Checker {
 public:
  Checker(const Job& job, const Piece& host)
      : host_{host},
        n_{job.plan.rows},
        edge_{number(job.settings, "filter")},
        mix_(static_cast<std::size_t>(n_)) {
    for (Index x = 0; x < n_; ++x) mix_[x] = 1.5 + (randomValue<double>(kOut, x) / 2);
  }

  void check(Range rows) const {
    std::vector<double> mixed;
    for (Index row = rows.first; row < rows.end() + edge_ - 1; ++row) {
      for (Index x = 0; x < edge_; ++x) mixed.push_back(mixOf(input(row, x)));
    }
    const T* filter = host_.data<T>(kFilter);
    for (Index row = rows.first; row < rows.end(); ++row) {
      const double expected = std::inner_product(filter, filter + (edge_ * edge_),
                                                 mixed.begin() + ((row - rows.first) * edge_), 0.0);
      // The results' errors are independent, and the sums here make some of their own.
      const auto n = static_cast<double>(n_);
      const double allowed = (tolerance() * std::sqrt(n) / 2) + (1e-15 * n * static_cast<double>(edge_));
      if (!(std::abs(mixOf(output(row)) - expected) <= allowed)) checkEachResult(row);
    }
  }

 private:
  [[nodiscard]] const T* input(Index row, Index column) const {
    return host_.data<T>(kIn) + (row * host_.pitch(kIn)) + column;
  }
  [[nodiscard]] const T* output(Index row) const { return host_.data<T>(kOut) + (row * n_); }
  [[nodiscard]] double mixOf(const T* values) const {
    return std::transform_reduce(mix_.begin(), mix_.end(), values, 0.0);
  }
  [[nodiscard]] double tolerance() const {
    return 4 * std::numeric_limits<T>::epsilon() * static_cast<double>(edge_ * edge_);
  }

  void checkEachResult(Index row) const {
    for (Index column = 0; column < n_; ++column) {
      double sum = 0;
      for (Index y = 0; y < edge_; ++y) {
        for (Index x = 0; x < edge_; ++x)
          sum += double{host_.data<T>(kFilter)[(y * edge_) + x]} * *input(row + y, column + x);
      }
      expectNear("element", (row * n_) + column, output(row)[column], sum, tolerance());
    }
  }

  const Piece& host_;
  Index n_;
  Index edge_;
  std::vector<double> mix_;
};

void check(const Job& job, const Piece& host, const Team& team) {
  withPrecision(job.settings, [&]<class T>(T /*precision*/) {
    const Checker<T> checker{job, host};
    team.deal(job.plan.rows, 128, [&](Range rows) { checker.check(rows); });
  });
}

}  // namespace

Workload workload() {
  const Parameter filter{.id = "filter",
                         .label = "Filter edge",
                         .help = "Each result is a weighted sum of this many by this many inputs.",
                         .initial = Index{5},
                         .offered = numbers({3, 5, 9, 15}),
                         .most = kLongestEdge,
                         .phrase = "a filter edge of {}"};
  return {
      .info = {.id = "convolution",
               .title = "Convolution",
               .group = "Patterns",
               .formula = "Y = X ⋆ F",
               .summary = "A stencil: each result is a weighted sum of a square of inputs, most of which its "
                          "neighbours need too. A larger filter means more arithmetic for the same data.",
               .parameters = withCommonParameters(
                   {sizeParameter("n", "The edge of Y.", 2048, kLargestImage), filter, precisionParameter()}),
               .sizePhrase = "n = {}",
               .sizes = {16, 8192},
               .routes = allRoutes(),
               .variants = {{"naive", "naive", gpuRoutes(), ""},
                            {"constant", "constant filter", gpuRoutes(), ""},
                            {"tiled", "tile with halo", gpuRoutes(), ""}},
               .defaultPaths = usualPaths()},
      .plan = plan,
      .check = check,
      .demand = demand,
      .signature = {"const float* in, const float* filter, float* out, int rows, int columns, int edge",
                    {"filter"}}};
}

}  // namespace breakeven::convolution
