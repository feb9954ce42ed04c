#include <QApplication>
#include <QFileInfo>
#include <iostream>

#include <CLI/CLI.hpp>

#include "core/files/file_io.hpp"
#include "core/files/run_file.hpp"
#include "core/sources/local_source.hpp"
#include "kernels/host/catalogue.hpp"
#include "kernels/host/local_bench.hpp"
#include "ui/application.hpp"
#include "ui/charts/export.hpp"
#include "ui/main_window.hpp"
#include "ui/text.hpp"

namespace {

using namespace breakeven;

struct Options {
  std::string file;
  std::string demo;
  std::string chart;
  std::string exportFile;
  std::string exportSize;
};

std::optional<Request> demoRequest(const std::string& id) {
  std::vector<std::string> ids;
  for (const auto& workload : catalogue()) {
    for (const auto& demo : workload.demos) {
      if (demo.id == id) return workload.request(demo);
      ids.push_back(demo.id);
    }
  }
  if (!id.empty()) throw unknown("demo", id, ids);
  return std::nullopt;
}

void choosePlatform(bool headless) {
  if (headless) qputenv("QT_QPA_PLATFORM", "offscreen");
#ifdef Q_OS_LINUX
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY") &&
      qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    throw InputError{"there is no display to open a window on; use --export FILE.png, or breakeven-cli"};
  }
#endif
}

int start(const Options& options, char* program) {
  const bool headless = !options.exportFile.empty();
  const auto chart = parseId<ui::ChartKind>(options.chart.empty() ? "time" : options.chart, "chart");
  const auto demo = demoRequest(options.demo);
  const QSize size =
      options.exportSize.empty() ? ui::kDefaultExportSize : ui::parseExportSize(ui::qs(options.exportSize));
  Run run = options.file.empty() ? Run{} : openRun(options.file, catalogue());
  if (headless && !ui::qs(options.exportFile).endsWith(".png", Qt::CaseInsensitive)) {
    throw InputError{fmt::format("cannot export to {}: its name must end in .png", options.exportFile)};
  }
  if (headless) checkWritable(options.exportFile);

  choosePlatform(headless);
  int count = 1;
  const auto application = ui::startApplication(count, &program);
  LocalBench bench;
  const Recordings recordings{embeddedRecordings(), catalogue()};
  LocalSource source{catalogue(), bench, recordings};

  if (headless) {
    if (options.file.empty()) {
      Request request = demo.value_or(ui::firstRequest(catalogue()));
      request.roofs = needsRoofs(chart);
      source.serve(request, Steering{}, [&](const Update& update) { apply(run, update); });
    }
    ui::savePng(ui::renderFigure(findWorkload(catalogue(), run.request.workload), run, {.kind = chart}, size),
                options.exportFile);
    return std::ranges::any_of(run.points, &Point::faulty) ? 1 : 0;
  }
  ui::MainWindow window{catalogue(), source, recordings};
  if (demo) window.session().begin(*demo);
  if (!options.file.empty()) window.session().show(run, QFileInfo{ui::qs(options.file)}.fileName());
  if (!options.chart.empty()) window.stage().showChart(chart);
  window.show();
  return QApplication::exec();
}

int dispatch(int argc, char** argv) {
  Options options;
  CLI::App app{"Breakeven shows from what size on a GPU beats a CPU, and why.", "breakeven"};
  app.set_version_flag("--version", BREAKEVEN_VERSION);
  auto* file = app.add_option("file", options.file, "A saved .breakeven run");
  app.add_option("--demo", options.demo, "Start with a demo, such as launch-overhead or vram-cliff")
      ->excludes(file);
  app.add_option("--chart", options.chart, fmt::format("One of {}", fmt::join(idsOf(ui::ChartKind{}), ", ")));
  auto* exporting =
      app.add_option("--export", options.exportFile, "Write the chart as a PNG, without a window");
  app.add_option("--export-size", options.exportSize, "In pixels; 1920x1080 by default")
      ->type_name("WxH")
      ->needs(exporting);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return start(options, argv[0]);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "breakeven: " << error.what() << '\n';
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}
