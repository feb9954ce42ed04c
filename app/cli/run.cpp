#include <csignal>

#include "app/cli/commands.hpp"
#include "core/files/file_io.hpp"
#include "core/files/run_file.hpp"
#include "core/files/tables.hpp"
#include "core/sources/local_source.hpp"
#include "core/system/system.hpp"
#include "kernels/host/catalogue.hpp"
#include "kernels/host/local_bench.hpp"

namespace breakeven::cli {
namespace {

Steering steering;

/// The first Ctrl-C ends the sweep and keeps its points; a second ends the program.
void interrupt(int signal) {
  steering.cancel();
  static_cast<void>(std::signal(signal, SIG_DFL));
}

void addPath(Request& request, const Path& path) {
  if (!request.has(path)) request.paths.push_back(path);
}

void choosePaths(Request& request, const WorkloadInfo& workload, const RunOptions& options) {
  if (!options.paths.empty()) request.paths.clear();
  if (options.paths.empty() && options.gpu == kGpuNone && !std::ranges::all_of(workload.routes, onGpu)) {
    std::erase_if(request.paths, [](const Path& path) { return onGpu(path.route); });
  }
  for (const auto& text : options.paths) {
    for (const auto& path : text == "all" ? workload.offeredPaths() : std::vector{parsePath(text)})
      addPath(request, path);
  }
  if (options.compare.empty()) return;
  if (options.compare.size() != 2)
    throw InputError{"--compare takes two paths, such as cpu-parallel,gpu-resident"};
  Comparison comparison{.challenger = parsePath(options.compare[1])};
  if (options.compare[0] != "cpu") {
    comparison.baseline = parsePath(options.compare[0]);
    addPath(request, *comparison.baseline);
  } else if (std::ranges::all_of(request.paths, onGpu, &Path::route)) {
    addPath(request, {Route::CpuParallel});
  }
  addPath(request, comparison.challenger);
  request.compare = comparison;
}

Request requestOf(const RunOptions& options) {
  const WorkloadInfo& workload = findWorkload(catalogue(), options.workload);
  Request request = workload.request();
  request.swept = options.swept;
  request.sizes = options.sizes.empty() ? workload.sizesFor(options.swept) : parseSizes(options.sizes);
  request.effort = parseId<Effort>(options.effort, "effort");
  request.gpu = options.gpu;
  request.recordedCpu = options.recordedCpu;
  request.roofs = options.roofs;
  for (const auto& setting : options.settings) {
    const auto equals = setting.find('=');
    if (equals == std::string::npos)
      throw InputError{fmt::format("--set takes KEY=VALUE, not '{}'", setting)};
    const Parameter& parameter = workload.parameter(setting.substr(0, equals));
    if (parameter.id == request.swept)
      throw InputError{parameter.id + " is swept, so give its values with --sizes"};
    request.settings[parameter.id] = parameter.parse(setting.substr(equals + 1));
  }
  choosePaths(request, workload, options);
  return request;
}

void print(const Run& run, const std::string& format) {
  if (format == "table") {
    fmt::print("{}", toTable(findWorkload(catalogue(), run.request.workload), run));
  } else {
    fmt::print("{}", format == "csv" ? toCsv(run) : toJson(run));
  }
}

int statusOf(const Run& run) {
  return std::ranges::any_of(run.points, &Point::faulty) ? kFaultyPoint : kDone;
}

}  // namespace

int run(const RunOptions& options) {
  const Request request = requestOf(options);
  if (!options.output.empty()) checkWritable(options.output);
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, interrupt));

  LocalBench bench;
  const Recordings recordings{embeddedRecordings(), catalogue()};
  LocalSource source{catalogue(), bench, recordings};
  const bool watched = system::stderrIsTerminal();
  Run result;
  source.serve(request, steering, [&](const Update& update) {
    apply(result, update);
    if (const auto* progress = std::get_if<Progress>(&update); watched && progress != nullptr) {
      fmt::print(stderr, "\r\033[K{}: {} of {} sizes", progress->activity, progress->done, progress->planned);
    }
  });
  if (watched) fmt::print(stderr, "\r\033[K");
  if (options.format != "table" && !result.notes.empty())
    fmt::print(stderr, "{}\n", fmt::join(result.notes, "\n"));

  // Whichever of the two outputs fails, the points have reached the other.
  try {
    if (!options.output.empty()) saveRun(result, options.output);
  } catch (const InputError&) {
    print(result, options.format);
    throw;
  }
  print(result, options.format);
  return steering.cancelled() ? kInterrupted : statusOf(result);
}

int show(const std::string& file, const std::string& format) {
  const Run saved = openRun(file, catalogue());
  print(saved, format);
  return statusOf(saved);
}

}  // namespace breakeven::cli
