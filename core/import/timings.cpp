#include "core/import/timings.hpp"

#include <filesystem>

#include "core/analysis/statistics.hpp"
#include "core/base/plain_text.hpp"
#include "core/base/units.hpp"
#include "core/import/importers.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostSeries = 24;
constexpr std::size_t kMostPoints = 1'000'000;
constexpr std::size_t kLongestName = 120;

Point pointOf(const Path& path, std::span<const Timings::Sample> samples) {
  Point point{.path = path, .settings = {{"size", samples.front().size}}};
  if (samples.front().seconds == 0) {
    point.status = samples.front().status;
    point.reason = samples.front().reason;
    return point;
  }
  const auto timed = samples.first(static_cast<std::size_t>(
      std::ranges::count_if(samples, [](const auto& sample) { return sample.seconds > 0; })));
  std::vector<double> seconds(timed.size());
  std::ranges::transform(timed, seconds.begin(), &Timings::Sample::seconds);
  point.timing = summarise(std::move(seconds));
  point.phases = timed[timed.size() / 2].phases;
  return point;
}

/// Where each GPU curve has a CPU curve of its own, as with two precisions, the faster CPU would be the wrong
/// rival.
std::optional<Comparison> pairIn(const std::vector<Path>& paths) {
  const auto challenger = std::ranges::find_if(paths, onGpu, &Path::route);
  if (challenger == paths.end() || challenger - paths.begin() < 2) return std::nullopt;
  const Words own = distinctionOf(wordsOf(challenger->variant));
  const auto matches = [&](const Path& cpu) {
    const Words other = distinctionOf(wordsOf(cpu.variant));
    const auto shared = [&](const std::string& word) { return std::ranges::count(own, word) > 0; };
    return std::ranges::count_if(other, shared);
  };
  const auto [worst, best] = std::ranges::minmax_element(paths.begin(), challenger, {}, matches);
  if (matches(*worst) == matches(*best)) return std::nullopt;
  return Comparison{*std::ranges::max_element(paths.begin(), challenger, {}, matches), *challenger};
}

}  // namespace

int rankOf(const Path& path) {
  if (path.route == Route::Unnamed) return 3;
  if (path.route == Route::GpuResident) return 2;
  return onGpu(path.route) ? 1 : 0;
}

Route routeFor(Role role, Route named) {
  if (role == Role::Cpu) return onGpu(named) ? Route::CpuSingle : named;
  if (role == Role::Gpu) return Route::GpuCopies;
  return role == Role::Time ? Route::Unnamed : named;
}

std::size_t Timings::series(std::string name, Route route) {
  if (name.size() > kLongestName)
    throw InputError{fmt::format("the name “{:.40}…” is longer than {} bytes", name, kLongestName)};
  name = printableLine(name);
  if (name == kOwnVariant) name += ' ';
  const auto sameName = [lower = lowerCase(name)](const Series& each) {
    return lowerCase(each.path.variant) == lower;
  };
  if (const auto known = std::ranges::find_if(series_, sameName); known != series_.end())
    return static_cast<std::size_t>(known - series_.begin());
  if (series_.size() == kMostSeries)
    throw InputError{fmt::format("it has over {} series, which is more than a chart can show", kMostSeries)};
  if (const auto role = answers_.roleOf(name)) route = routeFor(*role, route);
  knowName(name);
  series_.push_back({{route, std::move(name)}});
  return series_.size() - 1;
}

void Timings::checkAnswers() const {
  for (const auto& [name, role] : answers_.roles) {
    if (!answers_.strict || names_.contains(name)) continue;
    throw InputError{fmt::format("--as names “{}”, but the file has only “{:.600}”", name,
                                 fmt::format("{}", fmt::join(names_, "”, “")))};
  }
}

Run Timings::finish(const std::string& sizeLabel, std::vector<std::string> notes) && {
  checkAnswers();
  std::vector<Path> paths;
  std::vector<Point> points;
  std::size_t count = 0;
  for (const auto& each : series_) count += each.samples.size();
  if (count > kMostPoints) throw InputError{fmt::format("it has over {} times", kMostPoints)};
  points.reserve(count);
  for (auto& [path, samples] : series_) {
    const bool ignored = answers_.roleOf(path.variant) == Role::Ignore;
    if (ignored) notes.push_back(fmt::format("The curve “{}” is left out.", path.variant));
    if (ignored || samples.empty()) continue;
    paths.push_back(path);
    const auto order = [](const Sample& sample) {
      return std::tuple{sample.size, sample.seconds == 0, sample.seconds};
    };
    if (!std::ranges::is_sorted(samples, {}, order)) std::ranges::sort(samples, {}, order);
    for (auto first = samples.begin(); first != samples.end();) {
      const auto last = std::find_if(first, samples.end(),
                                     [&](const Sample& sample) { return sample.size != first->size; });
      points.push_back(pointOf(path, {first, last}));
      first = last;
    }
  }
  std::ranges::stable_sort(paths, {}, rankOf);
  Run run = importedRun(std::move(paths), std::move(points), sizeLabel, std::move(notes));
  run.request.compare = pairIn(run.request.paths);
  return run;
}

Run joined(std::span<const Run> runs, const Answers& answers) {
  if (runs.size() > kMostSeries)
    throw InputError{fmt::format("over {} curves are more than a chart can show", kMostSeries)};
  std::vector<Path> paths;
  std::vector<Point> points;
  std::vector<std::string> notes;
  std::vector<std::string> titles;
  for (const Run& run : runs) {
    Path path = run.request.paths.front();
    const std::string stem = std::filesystem::path{run.title}.stem().string();
    const bool shared = std::ranges::count(runs, path.variant, [](const Run& each) {
                          return each.request.paths.front().variant;
                        }) > 1;
    if (path.route == Route::Unnamed) path = {routeNamed(stem).value_or(Route::Unnamed), stem};
    if (shared) path.variant = stem;
    if (const auto role = answers.roleOf(path.variant)) path.route = routeFor(*role, path.route);
    while (std::ranges::count(paths, path.variant, &Path::variant) > 0) path.variant += "′";
    paths.push_back(path);
    for (Point point : run.points) {
      point.path = path;
      points.push_back(std::move(point));
    }
    for (const std::string& note : run.notes) notes.push_back(fmt::format("{}: {}", run.title, note));
    titles.push_back(run.title);
  }
  std::ranges::stable_sort(paths, {}, rankOf);
  Run run = importedRun(std::move(paths), std::move(points), runs.front().sizeLabel, std::move(notes));
  run.title = fmt::format("{}", fmt::join(titles, ", "));
  run.timedWork = runs.front().timedWork;
  if (std::ranges::count(runs, run.timedWork, &Run::timedWork) != std::ssize(runs))
    throw InputError{"times and rates cannot share a chart"};
  return run;
}

Run importedRun(std::vector<Path> paths, std::vector<Point> points, const std::string& sizeLabel,
                std::vector<std::string> notes) {
  if (std::ranges::none_of(points, &Point::ok))
    throw NoTimes{points.empty() ? Point{.status = Status::Skipped, .reason = "it has no times"}
                                 : points.front()};
  for (std::string& note : notes) note = printableLine(note);
  for (Point& point : points) {
    point.reason = printableLine(point.reason);
    point.machine = kImported;
    point.origin = Origin::Imported;
  }
  Run run{.request = {.workload = std::string{kImported},
                      .paths = std::move(paths),
                      .settings = {{"size", std::int64_t{1}}},
                      .gpu = std::string{kGpuNone}},
          .machines = {{.id = std::string{kImported}}},
          .notes = std::move(notes),
          .points = std::move(points),
          .sizeLabel = printableLine(sizeLabel)};
  run.sort();
  Sizes& sizes = run.request.sizes;
  sizes = {run.sizeOf(run.points.front()), run.sizeOf(run.points.back())};
  for (const auto& point : run.points) {
    if (run.points.size() <= kMostListedSizes &&
        (sizes.listed.empty() || sizes.listed.back() != run.sizeOf(point)))
      sizes.listed.push_back(run.sizeOf(point));
  }
  return run;
}

}  // namespace breakeven::import
