#include "ui/state/opening.hpp"

#include <QFileInfo>

#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {

Opened ready(QString name, Run run) {
  if (!needsCondensing(run)) return {std::move(name), std::move(run)};
  const auto whole = std::make_shared<const Run>(std::move(run));
  return {std::move(name), condensed(*whole), whole};
}

std::vector<Opened> readRuns(const QStringList& files, Catalogue catalogue, import::Answers answers) {
  answers.strict = answers.strict && files.size() == 1;
  std::vector<NamedRun> runs;
  std::vector<Opened> opened;
  for (const QString& file : files) {
    const QFileInfo info{file};
    const std::string fileName = info.fileName().toStdString();
    try {
      for (auto& [name, run] : openRuns(info.filesystemFilePath(), catalogue, answers)) {
        const std::string within = files.size() > 1 ? fmt::format("{}: {}", fileName, name) : name;
        runs.push_back({name.empty() ? fileName : within, std::move(run)});
      }
    } catch (const import::Doubt& doubt) {
      throw Question{doubt, textOfFile(info.filesystemFilePath()).value_or("")};
    } catch (const InputError& error) {
      opened.push_back({.problem = error.what()});
    }
  }
  try {
    settle(runs, answers);
  } catch (const InputError& error) {
    return {{.problem = error.what()}};
  }
  for (auto& [name, run] : runs) opened.push_back(ready(qs(name), std::move(run)));
  return opened;
}

void showRuns(Session& session, std::vector<Opened> runs, bool pinAll) {
  std::vector<std::string> problems;
  for (auto& [name, run, whole, problem] : runs) {
    if (!problem.empty()) {
      problems.push_back(problem);
    } else if (!std::exchange(pinAll, true)) {
      session.clearPins();
      session.show(std::move(run), {.name = name, .whole = whole});
    } else if (Pin pin{runName(name), workloadOf(session.catalogue(), run), run};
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

}  // namespace breakeven::ui
