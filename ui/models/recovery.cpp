#include "ui/models/recovery.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/files/open.hpp"
#include "core/files/run_file.hpp"

namespace breakeven::ui {
namespace {

QDir folder() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"; }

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
  if (!chores_ || !lock_.isLocked() || !session_.fileName().isEmpty() ||
      std::ranges::none_of(run.points, measured) || run.points == saved_)
    return;
  saved_ = run.points;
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
    if (!theirs.tryLock() || !QFile::rename(left.filePath(), file_)) continue;
    try {
      session_.show(openRun(QFileInfo{file_}.filesystemFilePath(), session_.catalogue()),
                    "from before the crash");
      return true;
    } catch (const InputError&) {
      QFile::remove(file_);
    }
  }
  return false;
}

}  // namespace breakeven::ui
