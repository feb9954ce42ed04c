#include "ui/opening.hpp"

#include <QFileInfo>

#include "core/files/file_io.hpp"
#include "core/files/open.hpp"
#include "core/files/run_file.hpp"
#include "ui/charts/export.hpp"

namespace breakeven::ui {

Opened ready(QString name, Run run) {
  if (!needsCondensing(run)) return {std::move(name), std::move(run)};
  const auto whole = std::make_shared<const Run>(std::move(run));
  return {std::move(name), condensed(*whole), whole};
}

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
        throw InputError{info.isFile() ? tooLarge(kLargestFile) : "there is no such file"};
      for (const auto& [name, text] : runsInPng(file))
        runs.push_back(ready(name.isEmpty()     ? info.fileName()
                             : files.size() > 1 ? info.fileName() + ": " + name
                                                : name,
                             parseAny(text, "", catalogue)));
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
