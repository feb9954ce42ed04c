#include <future>

#include "app/cli/commands.hpp"
#include "app/sources.hpp"
#include "core/base/plain_text.hpp"
#include "core/formats/grades.hpp"
#include "core/formats/inspection_json.hpp"
#include "core/formats/kernel_file.hpp"
#include "core/sources/kernel_keeper.hpp"
#include "core/system/process.hpp"
#include "kernels/bench/simulation.hpp"
#include "kernels/harness/workload.hpp"

namespace breakeven::cli {
namespace {

constexpr double kSecondsForOneFile = 60;
/// A compiler or a simulation may take this much, and the machine must stay usable.
constexpr std::int64_t kBytesForOneFile = 2 * kGiB;

/// Each file gets a process of its own, so that none can hang or crash the others' grading.
Grade checkApart(const GradeOptions& options, const std::string& file) {
  std::vector<std::string> words{system::programFile("breakeven-cli").string(), kCheckKernel,
                                 options.workload, "--kernel=" + file};
  if (!options.size.empty()) words.push_back("--size=" + options.size);
  for (const std::string& setting : options.settings) words.push_back("--set=" + setting);
  const system::Exit exit =
      system::runToEnd(words, [](const system::Exit& soFar) { return soFar.seconds > kSecondsForOneFile; });
  if (exit.stopped)
    return {file, "unchecked", fmt::format("checking it took over {}", formatTime(kSecondsForOneFile))};
  if (!exit.failure.empty()) return {file, "unchecked", "its check failed: " + exit.failure};
  const auto json = parseJson(exit.output);
  if (json.contains("refusal")) return {file, "refused", json.at("refusal").get<std::string>()};
  Inspection inspection;
  decode(json, inspection);
  return gradeOf(file, std::move(inspection));
}

std::vector<Grade> checkAll(const GradeOptions& options) {
  std::vector<Grade> grades(options.files.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < grades.size(); i = next++)
      grades[i] = checkApart(options, options.files[i]);
  };
  const std::int64_t count =
      std::clamp<std::int64_t>(system::availableRam() / kBytesForOneFile, 1, Team::everyone());
  std::vector<std::future<void>> workers(static_cast<std::size_t>(count));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return grades;
}

Run measure(Source& source, const Request& request) {
  Run run;
  source.serve(request, Steering{}, [&](const Update& update) { breakeven::apply(run, update); });
  return run;
}

std::vector<Rival> timeBuiltIn(Source& source, const WorkloadInfo& workload, Request request) {
  for (const Path& path : workload.paths()) {
    if (path.route == Route::GpuResident) request.include(path);
  }
  std::vector<Rival> rivals;
  for (const Point& point : measure(source, request).points) {
    if (point.ok())
      rivals.push_back({point.path.variant.empty() ? "tuned" : point.path.variant, point.timing.median});
  }
  return rivals;
}

void timeOnGpu(Source& source, const WorkloadInfo& workload, Request request, Grade& grade) try {
  useKernel(workload, readKernel(grade.file, false), request);
  const Point point = measure(source, request).points.at(0);
  grade.seconds = point.timing.median;
  if (point.ok()) return;
  if (point.faulty()) grade.status = id(point.status);
  grade.reason = "on the GPU, " + point.reason;
} catch (const std::runtime_error& error) {
  grade.status = id(Status::Failed);
  grade.reason = error.what();
}

}  // namespace

int checkKernel(const InspectOptions& options) try {
  const WorkloadInfo& workload = findWorkload(catalogue(), options.workload);
  // At a size that was asked for, the result is checked too if that can be done at all.
  const double steps = options.size.empty() ? kStepsAtOnce : kStepsWithPatience;
  Inspection inspection =
      inspectKernel(workload, settingsAt(workload, options.size, options.settings), options.kernel, steps);
  inspection.files.clear();
  fmt::print("{}\n", dump(encode(inspection)));
  return kDone;
} catch (const CompileError& error) {
  Inspection inspection = uncompiled({}, error);
  fmt::print("{}\n", dump(encode(inspection)));
  return kDone;
} catch (const InputError& error) {
  fmt::print("{}\n", dump({{"refusal", error.what()}}));
  return kDone;
}

int grade(const GradeOptions& options) {
  const WorkloadInfo& workload = findWorkload(catalogue(), options.workload);
  requireOwnKernels(workload);
  for (const std::filesystem::path file : options.files) {
    std::error_code unreadable;
    if (is_directory(file, unreadable))
      throw InputError{
          fmt::format("{} is a folder; name its files, as in {}", file.string(), (file / "*.cu").string())};
  }
  const Settings settings = settingsAt(workload, options.size, options.settings);
  const std::int64_t size = number(settings, "size");
  Request request{.workload = workload.id, .sizes = {size, size, {size}}, .settings = settings};
  request.setGpu(options.gpu);
  if (request.borrowsGpu() || request.usesOpenCl())
    throw InputError{"grade takes --gpu live, live:N or none"};
  // This names a missing NVRTC once, in place of in every row.
  compileKernel({"the starter", starterKernel(workload)}, workloadFor(workload).signature, "");

  Sources sources;
  const auto problem = request.gpu == kGpuNone ? std::optional<std::string>{""}
                                               : sources.bench.gpuProblem(request.gpuChoice());
  if (problem && request.runsGpu()) throw InputError{*problem};
  std::vector<Grade> grades = checkAll(options);
  std::vector<Rival> rivals;
  if (!problem) rivals = timeBuiltIn(sources.router, workload, request);
  for (Grade& each : grades) {
    if (!problem && each.status == kGradeOk) timeOnGpu(sources.router, workload, request, each);
  }
  const std::string phrase = workload.phrase("size", static_cast<double>(size));
  fmt::print("{}", options.format == "csv" ? toCsv(grades, rivals) : toTable(grades, rivals, phrase));
  return std::ranges::count(grades, kGradeOk, &Grade::status) == std::ssize(grades) ? kDone : kFaultyPoint;
}

}  // namespace breakeven::cli
