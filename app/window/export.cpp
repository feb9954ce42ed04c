#include "ui/charts/export.hpp"

#include <QApplication>

#include "app/window/options.hpp"
#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/model/units.hpp"
#include "ui/application.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/charts/page.hpp"
#include "ui/main_window.hpp"
#include "ui/opening.hpp"
#include "ui/text.hpp"

namespace breakeven::app {
namespace {

void finish(const ui::Session& session) {
  while (!session.settled()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

}  // namespace

int exportFigures(const Options& options, Sources& sources) {
  const ui::FigureFormat parsed = ui::parseFigureFormat(ui::qs(options.exportSize));
  if (!options.exportFile.empty()) ui::checkFigureName(options.exportFile);
  if (!options.reportFile.empty() && !lowerCase(options.reportFile).ends_with(".pdf"))
    throw InputError{"a report's name must end in .pdf"};
  for (const auto& file : {options.exportFile, options.reportFile}) {
    if (!file.empty()) checkWritable(file, options.files);
  }
  ui::Session session{catalogue(), sources.router, sources.recordings, ui::firstRequest(catalogue())};
  ui::LessonPlayer player{session};
  QString problem;
  QObject::connect(&session, &ui::Session::problem,
                   [&](const QString& message) { problem = problem.isEmpty() ? message : problem; });
  try {
    if (!options.files.empty())
      ui::showRuns(session, ui::readRuns(filesOf(options), catalogue(), answersOf(options)));
  } catch (const import::Doubt& error) {
    throw error.forCommandLine();
  }
  if (options.files.empty() && !setUp(options, session, player)) session.begin(session.request());
  if (player.playing() && player.step() != player.lesson().mainStep()) {
    finish(session);
    player.move(1);
  }
  turnTo(options, session);
  if (!options.at.empty() && session.focus() != parseQuantity(options.at))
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

}  // namespace breakeven::app
