#include "ui/files.hpp"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>

#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/files/run_file.hpp"
#include "core/files/tables.hpp"
#include "core/model/units.hpp"
#include "ui/charts/page.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/save_dialog.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

Opened ready(QString name, Run run) {
  if (!needsCondensing(run)) return {std::move(name), std::move(run)};
  const auto whole = std::make_shared<const Run>(std::move(run));
  return {std::move(name), condensed(*whole), whole};
}

}  // namespace

std::vector<Opened> readRuns(const QStringList& files, Catalogue catalogue, double unit) {
  std::vector<Opened> runs;
  for (const QString& file : files) {
    const QFileInfo info{file};
    const bool picture = info.suffix().toLower() == "png";
    try {
      if (!picture) {
        runs.push_back(ready(info.fileName(), openRun(info.filesystemFilePath(), catalogue, unit)));
        continue;
      }
      if (!info.isFile() || info.size() > kLargestFile)
        throw InputError{info.isFile() ? "it is larger than the limit of 50 MB" : "there is no such file"};
      for (const auto& [name, text] : runsInPng(file))
        runs.push_back(ready(name.isEmpty() ? info.fileName() : name, parseAny(text, "", catalogue)));
    } catch (const import::MissingUnit&) {
      throw;
    } catch (const InputError& error) {
      runs.push_back({.problem = picture ? fmt::format("cannot open {}: {}", file.toStdString(), error.what())
                                         : error.what()});
    }
  }
  return runs;
}

void showRuns(Session& session, std::vector<Opened> runs, bool pinAll) {
  std::vector<std::string> problems;
  for (auto& [name, run, whole, problem] : runs) {
    if (!problem.empty()) {
      problems.push_back(problem);
    } else if (!std::exchange(pinAll, true)) {
      session.clearPins();
      session.show(std::move(run), name, whole);
    } else if (Pin pin{name.endsWith(".breakeven") ? name.chopped(10) : name,
                       workloadOf(session.catalogue(), run), run};
               pin.fits(session.request())) {
      session.pin(std::move(pin));
    } else {
      problems.push_back(
          fmt::format("cannot overlay {}: it has another workload or axis", name.toStdString()));
    }
  }
  if (problems.size() > 3)
    problems = {problems[0], problems[1], fmt::format("{} more files are left out", problems.size() - 2)};
  if (!problems.empty()) throw InputError{fmt::format("{}", fmt::join(problems, "; "))};
}

void Files::read(std::function<std::vector<Opened>()> reader, bool pinAll,
                 std::function<void(double)> withUnit) {
  chores_.start([this, pinAll, reader = std::move(reader), withUnit = std::move(withUnit)]() -> Chores::Then {
    try {
      return [this, pinAll, runs = reader()]() mutable {
        showRuns(session_, std::move(runs), pinAll);
        Q_EMIT shown();
      };
    } catch (const import::MissingUnit& error) {
      return [this, withUnit, cause = qs(error.what())] {
        bool answered = false;
        const QString unit = QInputDialog::getItem(
            window_, "The unit of the times", tooltip("In what unit are the times?\n(" + cause + ")"),
            {"seconds", "milliseconds", "microseconds", "nanoseconds"}, 1, false, &answered);
        if (answered) withUnit(secondsPer(unit.toStdString()));
      };
    }
  });
}

void Files::open(const QStringList& files, bool pinAll, double unit) {
  if (files.isEmpty()) return;
  if (files.front().endsWith(".lesson", Qt::CaseInsensitive)) {
    return session_.reporting([&] {
      player_.start(openLesson(QFileInfo{files.front()}.filesystemFilePath(), session_.catalogue()));
    });
  }
  read([=, catalogue = session_.catalogue()] { return readRuns(files, catalogue, unit); }, pinAll,
       [=, this](double given) { open(files, pinAll, given); });
}

void Files::askToOpen(bool pinAll) {
  open(QFileDialog::getOpenFileNames(
           window_, pinAll ? "Overlay runs" : "Open runs, timings or a lesson", {},
           "Runs, timings and lessons (*.breakeven *.png *.csv *.tsv *.txt *.json *.lesson);;All files (*)"),
       pinAll);
}

void Files::paste(const QString& table, double unit) {
  read(
      [=, catalogue = session_.catalogue()]() -> std::vector<Opened> {
        try {
          return {ready("that you pasted", parseAny(table.toStdString(), "the clipboard", catalogue, unit))};
        } catch (const import::MissingUnit&) {
          throw;
        } catch (const InputError& error) {
          throw InputError{fmt::format("cannot read the pasted text: {}", error.what())};
        }
      },
      false, [=, this](double given) { paste(table, given); });
}

void Files::write(const QString& title, const QStringList& types,
                  const std::function<Encoder(const std::filesystem::path&)>& prepare) {
  const auto file = askWhereToSave(window_, title, qs(session_.request().workload), types);
  if (!file) return;
  session_.reporting([&] {
    chores_.start([file = *file, encode = prepare(*file)]() -> Chores::Then {
      writeAtomically(file, encode());
      return {};
    });
  });
}

void Files::save() {
  write("Save the run", {"breakeven"},
        [this](const auto& /*file*/) { return [run = session_.wholeRun()] { return toSavedJson(*run); }; });
}

void Files::exportView() {
  if (const auto format = askForFormat(view_, window_)) {
    write("Export the view", {"png", "svg", "pdf"},
          [&](const auto& file) { return exportFigure(view_.figure(), *format, file); });
  }
}

void Files::copyView() {
  session_.reporting(
      [&] { QApplication::clipboard()->setImage(renderFigure(view_.figure(), rememberedFormat())); });
}

void Files::exportCsv() {
  write("Export the points", {"csv"},
        [this](const auto& /*file*/) { return [run = session_.wholeRun()] { return toCsv(*run); }; });
}

void Files::exportReport() {
  write("Export a report", {"pdf"},
        [this](const auto& /*file*/) { return [bytes = reportOf(view_.figure())] { return bytes; }; });
}

}  // namespace breakeven::ui
