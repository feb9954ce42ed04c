#include "ui/shell/files.hpp"

#include <QApplication>
#include <QClipboard>

#include "core/formats/csv.hpp"
#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"
#include "core/narration/names.hpp"
#include "core/system/file_io.hpp"
#include "ui/charts/hand_in.hpp"
#include "ui/charts/page.hpp"
#include "ui/common/text.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/reading_dialog.hpp"
#include "ui/dialogs/save_dialog.hpp"

namespace breakeven::ui {
namespace {

std::vector<Opened> readPasted(const std::string& text, Catalogue catalogue,
                               const import::Answers& answers) try {
  Run run = parseAny(text, "the clipboard", catalogue, answers);
  compareIn(run, answers.compare);
  return {ready("that you pasted", std::move(run))};
} catch (const import::Doubt& doubt) {
  throw Question{doubt, text};
} catch (const InputError& error) {
  throw InputError{fmt::format("cannot read the pasted text: {}", error.what())};
}

}  // namespace

void Files::read(const Input& input) {
  last_ = input;
  chores_.start([this, input, catalogue = session_.catalogue()]() -> Chores::Then {
    try {
      auto runs = input.files.isEmpty() ? readPasted(input.pasted, catalogue, input.answers)
                                        : readRuns(input.files, catalogue, input.answers);
      return [this, pinAll = input.pinAll, runs = std::move(runs)]() mutable {
        session_.reporting([&] { showRuns(session_, std::move(runs), pinAll); });
        Q_EMIT shown();
      };
    } catch (const Question& question) {
      return [this, input, question] {
        ask(input, question.text,
            qs(question.file.empty() ? capitalised(question.cause)
                                     : fmt::format("In {}, {}", question.file, question.cause)));
      };
    }
  });
}

void Files::ask(Input input, const std::string& text, const QString& question) {
  const auto answers = askForReading(text, session_.catalogue(), input.answers, question, window_);
  if (!answers) return;
  input.answers = *answers;
  read(input);
}

void Files::reread() {
  session_.reporting([&] {
    const auto text = last_.files.isEmpty() ? std::optional{last_.pasted}
                                            : textOfFile(QFileInfo{last_.files.front()}.filesystemFilePath());
    const bool savedRun = text && text->substr(0, 40).find(R"("format")") != std::string::npos;
    if (!text || text->find_first_not_of(" \t\r\n") == std::string::npos || savedRun)
      throw InputError{"open or paste your own timings first"};
    ask(last_, *text, {});
  });
}

void Files::open(const QStringList& files, bool pinAll, const import::Answers& answers) {
  if (files.isEmpty()) return;
  if (namesLesson(files.front().toStdString())) {
    return session_.reporting([&] {
      player_.start(openLesson(QFileInfo{files.front()}.filesystemFilePath(), session_.catalogue()));
    });
  }
  read({.files = files, .pinAll = pinAll, .answers = answers});
}

void Files::askToOpen(bool pinAll) {
  open(QFileDialog::getOpenFileNames(window_, pinAll ? "Overlay runs" : "Open runs, timings or a lesson", {},
                                     "Runs, timings and lessons (*.breakeven *.png *.csv *.tsv *.txt *.log "
                                     "*.out *.md *.xlsx *.json *.lesson);;All files (*)"),
       pinAll);
}

void Files::paste(const QString& table, const import::Answers& answers) {
  read({.pasted = table.toStdString(), .answers = answers});
}

void Files::write(const QString& title, const QString& ending, const QStringList& types,
                  const std::function<Encoder(const std::filesystem::path&)>& prepare) {
  const auto file = askWhereToSave(window_, title, qs(session_.request().workload) + ending, types);
  if (!file) return;
  session_.reporting([&] {
    chores_.start([this, file = *file, encode = prepare(*file)]() -> Chores::Then {
      writeAtomically(file, encode());
      return [this, file] { Q_EMIT session_.saved(QFileInfo{file}.fileName()); };
    });
  });
}

void Files::save() {
  write("Save the run", "", {"breakeven"},
        [this](const auto& /*file*/) { return [run = session_.wholeRun()] { return toSavedJson(*run); }; });
}

void Files::exportView() {
  if (const auto format = askForFormat(view_, window_)) {
    write("Export the view", "", {"png", "svg", "pdf"}, [&](const auto& file) {
      if (format->plain) QApplication::clipboard()->setText(qs(captionToCopy(view_.figure(), *format)));
      return exportFigure(view_.figure(), *format, file);
    });
  }
}

void Files::copyView() {
  session_.reporting(
      [&] { QApplication::clipboard()->setImage(renderFigure(view_.figure(), rememberedFormat())); });
}

void Files::copyCaption() { QApplication::clipboard()->setText(qs(captionToCopy(view_.figure(), {}))); }

void Files::exportCsv() {
  write("Export the points", "", {"csv"},
        [this](const auto& /*file*/) { return [run = session_.wholeRun()] { return toCsv(*run); }; });
}

void Files::exportHandIn() {
  session_.reporting([&] {
    std::string bytes = handInOf(player_, view_.figure());
    write("Export your answers", "-answers", {"pdf"},
          [&](const auto& /*file*/) { return [bytes] { return bytes; }; });
  });
}

void Files::exportReport() {
  write("Export a report", "-report", {"pdf"},
        [this](const auto& /*file*/) { return [bytes = reportOf(view_.figure())] { return bytes; }; });
}

}  // namespace breakeven::ui
