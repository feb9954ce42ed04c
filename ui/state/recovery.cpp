#include "ui/state/recovery.hpp"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"

namespace breakeven::ui {
namespace {

QDir folder(const QString& name = "unsaved") {
  return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/" + name;
}

/// Moves a copy out of the way of later starts, for good. Returns where to, or nothing if it cannot.
QString keep(const QFileInfo& left) {
  const QDir kept = folder("recovered");
  kept.mkpath(".");
  const QString file = kept.filePath(QString{"%1-%2.breakeven"}.arg(
      left.lastModified().toString("yyyy-MM-dd-HHmm"), left.baseName().left(4)));
  return QFile::rename(left.filePath(), file) ? file : QString{};
}

}  // namespace

Recovery::Recovery(Session& session)
    : session_{session},
      file_{folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".breakeven")},
      lock_{file_ + ".lock"},
      chores_{std::in_place, session} {
  folder().mkpath(".");
  lock_.tryLock();
  delay_.setInterval(1500);
  delay_.setSingleShot(true);
  connect(&delay_, &QTimer::timeout, this, &Recovery::save);
  connect(&session, &Session::runChanged, this, [this] {
    if (!delay_.isActive()) delay_.start();
  });
}

Recovery::~Recovery() {
  chores_.reset();
  QFile::remove(file_);
}

void Recovery::save() {
  const Run& run = session_.run();
  const auto measured = [](const Point& point) { return point.ok() && point.origin == Origin::Measured; };
  if (!chores_ || !lock_.isLocked() || session_.showsFile() || std::ranges::none_of(run.points, measured) ||
      run == saved_)
    return;
  saved_ = run;
  chores_->start([run, file = QFileInfo{file_}.filesystemFilePath()]() -> Chores::Then {
    saveRun(run, file);
    return {};
  });
}

bool Recovery::restore() {
  for (const QFileInfo& left : folder().entryInfoList({"*.breakeven"}, QDir::Files, QDir::Time)) {
    QLockFile theirs{left.filePath() + ".lock"};
    // Only its owner's death frees it, however long it has been held.
    theirs.setStaleLockTime(0);
    const QString file = theirs.tryLock() ? keep(left) : QString{};
    if (file.isEmpty()) continue;
    try {
      session_.show(openRun(QFileInfo{file}.filesystemFilePath(), session_.catalogue()),
                    {.name = "from before the crash", .recoveredAs = file});
      return true;
    } catch (const InputError&) {
      continue;
    }
  }
  return false;
}

}  // namespace breakeven::ui
