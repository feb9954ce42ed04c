#include "ui/files.hpp"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>

#include "core/files/csv.hpp"
#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/files/run_file.hpp"
#include "core/model/units.hpp"
#include "ui/charts/page.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/save_dialog.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
void Files::read(std::function<std::vector<Opened>()> reader, bool pinAll,
                 std::function<void(double)> withUnit) {
  chores_.start([this, pinAll, reader = std::move(reader), withUnit = std::move(withUnit)]() -> Chores::Then {
    try {
      return [this, pinAll, runs = reader()]() mutable {
        session_.reporting([&] { showRuns(session_, std::move(runs), pinAll); });
        Q_EMIT shown();
      };
    } catch (const import::MissingUnit& error) {
      return [this, withUnit, cause = qs(error.what()).remove("cannot open ")] {
        bool answered = false;
        const QString unit = QInputDialog::getItem(
            window_, "The unit of the times", tooltip(cause + ".\nIn what unit are the times?"),
            {"seconds", "milliseconds", "microseconds", "nanoseconds"}, 1, false, &answered);
        if (answered) withUnit(secondsPer(unit.toStdString()));
      };
    }
  });
}

void Files::open(const QStringList& files, bool pinAll, double unit) {
  if (files.isEmpty()) return;
  if (namesLesson(files.front().toStdString())) {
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
