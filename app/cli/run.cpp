
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/sources.hpp"
#include "core/files/csv.hpp"
#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/files/run_file.hpp"
#include "core/files/terminal.hpp"
#include "core/model/units.hpp"
#include "core/sources/server.hpp"

namespace breakeven::cli {
namespace {

/// A batch job can be killed outright, so the points so far are saved this often.
constexpr double kSavingSeconds = 2;

Steering steering;

std::optional<std::int64_t> explainedSize(const PrintOptions& printing) {
  return printing.at.empty() ? std::nullopt : std::optional{parseQuantity(printing.at)};
}

int print(const Run& run, const PrintOptions& printing) {
  if (printing.format == "table") {
    fmt::print("{}", toTable(workloadOf(catalogue(), run), run, explainedSize(printing)));
  } else {
    if (!run.notes.empty())
      fmt::print(stderr, "{}\n", printable(fmt::format("{}", fmt::join(run.notes, "\n"))));
    fmt::print("{}", printing.format == "csv" ? toCsv(run) : toJson(run));
  }
  return std::ranges::any_of(run.points, &Point::faulty) ? kFaultyPoint : kDone;
}

/// A terminal gets every step. A log gets only the waits, which would else look like a hang.
void report(const Progress& progress) {
  static const bool watched = system::stderrIsTerminal();
  const std::string steps =
      progress.planned > 0 ? fmt::format(": {} of {} sizes", progress.done, progress.planned) : "";
  if (watched) fmt::print(stderr, "\r\033[K{}{}", printable(progress.activity), steps);
  if (!watched && progress.activity.starts_with("waiting"))
    fmt::print(stderr, "{}\n", printable(progress.activity));
}

}  // namespace

int run(const RunOptions& options, const PrintOptions& printing) {
  Request request = requestOf(options);
  if (const auto size = explainedSize(printing)) {
    if (!request.sizes.contains(*size)) throw InputError{"--at takes a size that is among those swept"};
    request.focus = size;
  }
  if (lowerCase(options.output).ends_with(".csv"))
    throw InputError{"-o saves a .breakeven file; for CSV, use --format csv >FILE"};
  std::vector inputs{options.kernel};
  for (const auto& parameter : findWorkload(catalogue(), request.workload).parameters) {
    if (parameter.kind == Parameter::Kind::File) inputs.push_back(choice(request.settings, parameter.id));
  }
  if (!options.output.empty()) checkWritable(options.output, inputs);
  system::onStopSignal([] { steering.cancel(); });

  Run result;
  std::exception_ptr failure;
  const auto save = [&] {
    try {
      if (!options.output.empty() && !result.machines.empty()) saveRun(result, options.output);
    } catch (const InputError& error) {
      return std::string{error.what()};
    }
    return std::string{};
  };
  try {
    Sources sources;
    sources.router.serve(request, steering, [&, saved = now()](const Update& update) mutable {
      breakeven::apply(result, update);
      if (const auto* progress = std::get_if<Progress>(&update)) report(*progress);
      if (!std::holds_alternative<Progress>(update) || now() < saved + kSavingSeconds ||
          result.points.empty())
        return;
      save();
      saved = now();
    });
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  report({});
  // Whatever failed, the points so far reach the outputs that work.
  const std::string unsaved = save();
  const int status = result.machines.empty() ? kDone : print(result, printing);
  if (!unsaved.empty()) throw InputError{unsaved};
  if (failure) std::rethrow_exception(failure);
  return steering.cancelled() ? kInterrupted : status;
}

int show(const std::string& file, const std::string& unit, const PrintOptions& printing) try {
  const Run saved = openRun(file, catalogue(), secondsPer(unit));
  const auto size = explainedSize(printing).value_or(saved.request.sizes.first);
  if (size < saved.request.sizes.first || size > saved.request.sizes.last)
    throw InputError{"--at takes a size within the run's range"};
  return print(saved, printing);
} catch (const import::MissingUnit& error) {
  throw error.forCommandLine();
}

int serve() {
  Sources sources;
  serveLines(sources.local, std::cin, std::cout, [] { std::_Exit(kFaultyPoint); });
  return kDone;
}

}  // namespace breakeven::cli
