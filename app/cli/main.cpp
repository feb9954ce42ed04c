#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/model/errors.hpp"

namespace {

using namespace breakeven::cli;

int dispatch(int argc, char** argv) {
  CLI::App app{"Breakeven measures from what size on a GPU beats a CPU, and why.", "breakeven-cli"};
  app.set_version_flag("--version", BREAKEVEN_VERSION);
  app.require_subcommand(0, 1);
  int status = kBadInput;
  RunOptions options;
  const auto addFormat = [&](CLI::App* command) {
    command->add_option("--format", options.format, "How to print the run")
        ->check(CLI::IsMember({"table", "csv", "json"}));
  };

  auto* command = app.add_subcommand("list", "List the workloads, or one workload's parameters and paths");
  command->add_option("workload", options.workload);
  command->callback([&] { status = list(options.workload); });

  app.add_subcommand("devices", "Describe the CPU, the GPU and the recordings")->callback([&] {
    status = devices();
  });

  std::vector<std::string> workloads;
  bool gpuOnly = false;
  command = app.add_subcommand("verify", "Check every path's output at awkward sizes");
  command->add_option("workloads", workloads, "Only these workloads");
  command->add_flag("--gpu-only", gpuOnly, "Leave the CPU paths out");
  command->callback([&] { status = verify(workloads, gpuOnly); });

  command = app.add_subcommand("run", "Sweep a workload and give the verdict");
  command->add_option("workload", options.workload, "An id from `list`")->required();
  command->add_option("--sizes", options.sizes, "A range such as 1k..2^24, or a list such as 100,64k,1e8");
  command->add_option("--sweep", options.swept, "The parameter that --sizes applies to");
  command->add_option("--paths", options.paths, "Paths from `list WORKLOAD`, or all")
      ->delimiter(',')
      ->allow_extra_args(false);
  command->add_option("--set", options.settings, "A parameter from `list WORKLOAD`")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command->add_option("--compare", options.compare, "Ask where Q beats P; cpu stands for the faster CPU path")
      ->delimiter(',')
      ->type_name("P,Q")
      ->allow_extra_args(false);
  command->add_option("--effort", options.effort, "quick, or thorough for reports");
  command->add_option("--gpu", options.gpu, "live, none or a recording; by default live if there is a GPU");
  command->add_flag("--recorded-cpu", options.recordedCpu, "Take the CPU times from the GPU's recording too");
  command->add_flag("--roofs", options.roofs,
                    "Also measure the peaks that the throughput and roofline charts show");
  command->add_option("-o,--output", options.output, "Also save the run as a .breakeven file");
  addFormat(command);
  command->callback([&] { status = run(options); });

  std::string file;
  command = app.add_subcommand("show", "Print a saved run");
  command->add_option("file", file, "A .breakeven file")->required();
  addFormat(command);
  command->callback([&] { status = show(file, options.format); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  if (app.get_subcommands().empty()) fmt::print(stderr, "{}", app.help());
  if (std::fflush(stdout) != 0)
    throw breakeven::InputError{"cannot write the output: " + std::generic_category().message(errno)};
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "breakeven-cli: " << error.what() << '\n';
    return dynamic_cast<const breakeven::InputError*>(&error) != nullptr ? kBadInput : kFaultyPoint;
  }
}
