#include <QApplication>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/sources.hpp"
#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/files/tables.hpp"
#include "core/model/units.hpp"
#include "ui/application.hpp"
#include "ui/charts/export.hpp"
#include "ui/charts/page.hpp"
#include "ui/main_window.hpp"
#include "ui/text.hpp"

namespace {

using namespace breakeven;

struct Options {
  std::vector<std::string> files;
  std::string unit;
  std::string demo;
  std::string lesson;
  std::string gpu;
  std::string chart;
  std::string at;
  std::string exportFile;
  std::string exportSize = "slide";
  bool dark = false;
  std::string reportFile;

  [[nodiscard]] bool headless() const { return !exportFile.empty() || !reportFile.empty(); }
};

Request demoRequest(const std::string& id) {
  std::vector<std::string> ids;
  for (const auto& workload : catalogue()) {
    for (const auto& demo : workload.demos) {
      if (demo.id == id) return workload.request(demo);
      ids.push_back(demo.id);
    }
  }
  throw unknown("demo", id, ids);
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

QStringList filesOf(const Options& options) {
  QStringList files;
  for (const auto& file : options.files) files << ui::qs(file);
  return files;
}

/// Applies the options that the window and an export share. Returns whether they say what to measure.
bool setUp(const Options& options, ui::Session& session, ui::LessonPlayer& player) {
  if (!options.gpu.empty()) session.edit([&](Request& request) { request.gpu = options.gpu; });
  if (!options.demo.empty()) session.begin(demoRequest(options.demo));
  if (!options.lesson.empty()) {
    const Lesson lesson = findLesson(options.lesson, catalogue());
    const std::size_t step = options.headless() ? lesson.mainStep() : 0;
    player.start(lesson, step > 0 && lesson.steps[step].pins ? step - 1 : step);
  }
  return !options.gpu.empty() || !options.demo.empty() || !options.lesson.empty();
}

void turnTo(const Options& options, ui::Session& session) {
  if (!options.at.empty()) session.setFocus(parseSizes(options.at).first);
  if (!options.chart.empty())
    session.look([&](ui::Viewpoint& view) { view.kind = parseId<ChartKind>(options.chart, "chart"); });
}

void finish(const ui::Session& session) {
  while (!session.settled()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

int exportFigures(const Options& options, Sources& sources) {
  const ui::FigureFormat parsed = ui::parseFigureFormat(ui::qs(options.exportSize));
  if (!options.exportFile.empty()) ui::checkFigureName(options.exportFile);
  if (!options.reportFile.empty() && !lowerCase(options.reportFile).ends_with(".pdf"))
    throw InputError{"a report's name must end in .pdf"};
  for (const auto& file : {options.exportFile, options.reportFile}) {
    if (!file.empty()) checkWritable(file);
    for (const auto& input : options.files) {
      if (std::error_code none; std::filesystem::equivalent(file, input, none))
        throw InputError{fmt::format("cannot write {}: it is also the input", file)};
    }
  }
  ui::Session session{catalogue(), sources.router, sources.recordings, ui::firstRequest(catalogue())};
  ui::LessonPlayer player{session};
  QString problem;
  QObject::connect(&session, &ui::Session::problem,
                   [&](const QString& message) { problem = problem.isEmpty() ? message : problem; });
  try {
    if (!options.files.empty())
      ui::showRuns(session, ui::readRuns(filesOf(options), catalogue(), secondsPer(options.unit)));
  } catch (const import::MissingUnit& error) {
    throw error.forCommandLine();
  }
  if (options.files.empty() && !setUp(options, session, player)) session.begin(session.request());
  if (player.playing() && player.step() != player.lesson().mainStep()) {
    finish(session);
    player.move(1);
  }
  turnTo(options, session);
  if (!options.at.empty() && session.focus() != parseSizes(options.at).first)
    throw InputError{"--at takes a size within the run's range"};
  finish(session);

  if (!problem.isEmpty()) throw InputError{problem.toStdString()};
  const ui::Theme theme = ui::Theme::of(false);
  const ui::ChartView view{session, theme};
  if (!options.exportFile.empty())
    writeAtomically(
        options.exportFile,
        ui::exportFigure(view.figure(), {parsed.pixels, parsed.dpi, options.dark}, options.exportFile)());
  if (!options.reportFile.empty()) writeAtomically(options.reportFile, ui::reportOf(view.figure()));
  return std::ranges::any_of(session.run().points, &Point::faulty) ? 1 : 0;
}

int start(const Options& options, char* program) {
  choosePlatform(options.headless());
  int count = 1;
  const auto application = ui::startApplication(count, &program);
  Sources sources;
  if (options.headless()) return exportFigures(options, sources);

  ui::MainWindow window{catalogue(), sources.router, sources.recordings};
  ui::Session& session = window.session();
  if (!options.files.empty()) {
    // This shows until the files are read, and stays if they cannot be. What a crash left waits for a plain
    // start.
    session.begin(session.request());
    QObject::connect(
        &window.files(), &ui::Files::shown, &window, [&] { turnTo(options, session); },
        Qt::SingleShotConnection);
    window.files().open(filesOf(options), false, secondsPer(options.unit));
  } else if (!setUp(options, session, window.player())) {
    window.resume();
  }
  turnTo(options, session);
  system::onStopSignal([] { QMetaObject::invokeMethod(qApp, &QApplication::quit, Qt::QueuedConnection); });
  window.show();
  return QApplication::exec();
}

int dispatch(int argc, char** argv) {
  Options options;
  CLI::App app{"Breakeven shows from what size on a GPU beats a CPU, and why.", "breakeven"};
  app.set_version_flag("--version", BREAKEVEN_VERSION);
  auto* files = app.add_option("files", options.files,
                               "Saved runs, exported PNGs or your own timings; several are overlaid")
                    ->check(CLI::ExistingFile.description(""));
  app.add_option("--unit", options.unit, "Of times whose header names none")
      ->check(CLI::IsMember({"s", "ms", "us", "ns"}));
  auto* demo = app.add_option("--demo", options.demo, "Start with a demo, such as crossover or laptop-cliff")
                   ->excludes(files);
  app.add_option("--lesson", options.lesson, "Start a lesson: an id from `breakeven-cli lessons`, or a file")
      ->excludes(files, demo);
  app.add_option("--gpu", options.gpu, "live, a recording or a preset, from `breakeven-cli devices`")
      ->excludes(files);
  app.add_option("--chart", options.chart, fmt::format("One of {}", fmt::join(idsOf(ChartKind{}), ", ")));
  app.add_option("--at", options.at, "The slider's size")->type_name("SIZE");
  auto* exporting =
      app.add_option("--export", options.exportFile, "Write the chart as PNG, SVG or PDF, without a window")
          ->type_name("FILE");
  app.add_option("--export-size", options.exportSize,
                 "In pixels, or slide, column or page; slide is 1920x1080")
      ->type_name("WxH")
      ->needs(exporting);
  app.add_flag("--dark", options.dark, "Export on a dark ground")->needs(exporting);
  app.add_option("--report", options.reportFile, "Write the whole run as a PDF, without a window")
      ->type_name("FILE");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (options.files.size() == 1 && options.files.front().ends_with(".lesson"))
    options.lesson = std::exchange(options.files, {}).front();
  return start(options, argv[0]);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "breakeven: " << printable(error.what()) << '\n';
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}
