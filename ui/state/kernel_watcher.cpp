#include "ui/state/kernel_watcher.hpp"

#include <QFileInfo>

#include "core/formats/kernel_file.hpp"

namespace breakeven::ui {

KernelWatcher::KernelWatcher(Session& session) : session_{session} {
  // An editor saves in several steps, and often by replacing the file, which only its folder sees.
  settle_.setInterval(40);
  settle_.setSingleShot(true);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
  connect(&settle_, &QTimer::timeout, this, [this] {
    if (QFileInfo::exists(file_)) pick(file_);
  });
  connect(&session, &Session::requestChanged, this, [this] {
    if (session_.request().kernel) return;
    file_.clear();
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
      watcher_.removePaths(watched);
  });
}

void KernelWatcher::setDebug(bool debug) {
  debug_ = debug;
  if (!file_.isEmpty()) pick(file_);
}

void KernelWatcher::drop() {
  session_.edit([](Request& request) {
    request.kernel.reset();
    std::erase_if(request.paths, isOwn);
  });
}

void KernelWatcher::pick(const QString& name) {
  session_.reporting([&] {
    const QFileInfo file{name};
    const OwnKernel kernel = readKernel(file.filesystemFilePath(), debug_);
    file_ = file.absoluteFilePath();
    watcher_.addPaths({file_, file.absolutePath()});
    if (session_.request().kernel == kernel) return;
    session_.pinBefore("the previous version", isOwn);
    session_.edit([&](Request& request) { useKernel(session_.workload(), kernel, request); });
  });
}

}  // namespace breakeven::ui
