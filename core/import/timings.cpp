#include "core/import/timings.hpp"

#include "core/measure/statistics.hpp"
#include "core/model/units.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::import {
namespace {

constexpr std::size_t kMostSeries = 24;
constexpr std::size_t kMostPoints = 1'000'000;
constexpr std::size_t kLongestName = 120;

Point pointOf(const Path& path, std::span<const Timings::Sample> samples) {
  Point point{.path = path, .settings = {{"size", samples.front().size}}};
  if (samples.front().seconds == 0) {
    point.status = Status::Skipped;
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

}  // namespace

std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words(1);
  const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool upper = c >= 'A' && c <= 'Z';
    const bool letter = upper || isLower(i) || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) > 127;
    // "cpuTime" and "GPUTime" are two words each, but "mS" is one.
    const bool starts =
        upper && i > 0 &&
        (isLower(i - 1) ? words.back().size() > 1 : isLower(i + 1) && words.back().size() > 2);
    if ((!letter || starts) && !words.back().empty()) words.emplace_back();
    if (letter) words.back() += lowerCase({&c, 1});
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool hasWord(std::span<const std::string> words, std::initializer_list<std::string_view> any) {
  return std::ranges::find_first_of(words, any) != words.end();
}

std::optional<Route> routeNamed(std::string_view name) {
  const auto words = wordsOf(name);
  const std::string lower = lowerCase(name);
  const auto mentions = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (lower.starts_with("not "))
    return routeNamed(name.substr(4)) == Route::GpuCopies ? std::optional{Route::CpuSingle} : std::nullopt;
  const bool gpu = mentions("gpu") || mentions("cuda") || mentions("cublas");
  if (hasWord(words, {"omp", "openmp", "tbb", "mkl", "pthreads", "openblas"}) && !gpu)
    return Route::CpuParallel;
  if (mentions("cpu") && !gpu)
    return hasWord(words, {"parallel", "threads", "cores", "multi"}) ? Route::CpuParallel : Route::CpuSingle;
  if (hasWord(words, {"kernel", "resident"})) return Route::GpuResident;
  if (gpu || hasWord(words, {"device", "cub", "thrust", "cupy", "opencl", "hip", "tiled", "shared"}))
    return Route::GpuCopies;
  if (hasWord(words, {"host", "serial", "sequential", "seq", "numpy", "eigen"})) return Route::CpuSingle;
  return std::nullopt;
}

std::size_t Timings::series(std::string name, std::optional<Route> route) {
  if (name.size() > kLongestName)
    throw InputError{fmt::format("the name “{:.40}…” is longer than {} bytes", name, kLongestName)};
  std::ranges::replace_if(name, [](char c) { return c >= 0 && c < ' '; }, ' ');
  if (name == kOwnVariant) name += ' ';
  const auto sameName = [lower = lowerCase(name)](const Series& each) {
    return lowerCase(each.path.variant) == lower;
  };
  if (const auto known = std::ranges::find_if(series_, sameName); known != series_.end())
    return static_cast<std::size_t>(known - series_.begin());
  if (series_.size() == kMostSeries)
    throw InputError{fmt::format("it has over {} series, which is more than a chart can show", kMostSeries)};
  if (!route) route = routeNamed(name);
  series_.push_back({{route.value_or(Route::CpuSingle), std::move(name)}, !route});
  return series_.size() - 1;
}

Run Timings::finish(std::string sizeLabel, std::vector<std::string> notes) && {
  std::vector<Path> paths;
  std::vector<Point> points;
  std::vector<std::string> guessed;
  std::size_t count = 0;
  for (const auto& each : series_) count += each.samples.size();
  if (count > kMostPoints) throw InputError{fmt::format("it has over {} times", kMostPoints)};
  points.reserve(count);
  for (auto& [path, unnamed, samples] : series_) {
    if (samples.empty()) continue;
    paths.push_back(path);
    if (unnamed) guessed.push_back("“" + path.variant + "”");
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
  if (!guessed.empty() && std::ranges::any_of(paths, onGpu, &Path::route)) {
    notes.push_back(
        fmt::format("Taken for the CPU's, since the name does not say: {}.", fmt::join(guessed, ", ")));
  }
  // The verdict's first challenger is a GPU's whole time, and not its kernel's.
  std::ranges::stable_sort(paths, {}, [](const Path& path) {
    return std::pair{onGpu(path.route), path.route == Route::GpuResident};
  });
  return importedRun(std::move(paths), std::move(points), std::move(sizeLabel), std::move(notes));
}

Run importedRun(std::vector<Path> paths, std::vector<Point> points, std::string sizeLabel,
                std::vector<std::string> notes) {
  if (std::ranges::none_of(points, &Point::ok)) throw InputError{"it has no times"};
  for (Point& point : points) {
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
          .sizeLabel = std::move(sizeLabel)};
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
