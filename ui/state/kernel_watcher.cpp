#include "ui/state/kernel_watcher.hpp"

#include <QFile>
#include <QFileInfo>

#include "core/formats/kernel_file.hpp"

namespace breakeven::ui {

namespace {

/// A file that is missing or empty for longer is not just being saved.
constexpr int kLooksAtNothing = 12;

/// Empty while it cannot be read.
QByteArray contentsOf(const QString& name) {
  QFile file{name};
  return file.open(QIODevice::ReadOnly) ? file.read(kLargestKernel + 1) : QByteArray{};
}

}  // namespace

// The file is read again and again, since a save from Windows raises no event under WSL2, nor does one on a
// network drive.
KernelWatcher::KernelWatcher(Session& session) : session_{session} {
  looks_.setInterval(80);
  connect(&looks_, &QTimer::timeout, this, &KernelWatcher::look);
  connect(&session, &Session::requestChanged, this, [this] {
    if (session_.request().kernel) return;
    file_.clear();
    looks_.stop();
  });
}

/// An editor saves in several steps, so the file must be the same twice.
void KernelWatcher::look() {
  const QByteArray before = std::exchange(seen_, contentsOf(file_));
  if (seen_.isEmpty()) {
    if (++looksAtNothing_ != kLooksAtNothing) return;
    picked_.clear();
    // That reports what is wrong with it.
    return pick(file_);
  }
  if (seen_ != before) return;
  const bool isBack = std::exchange(looksAtNothing_, 0) >= kLooksAtNothing;
  if (isBack) session_.edit([](Request& /*unchanged*/) {});
  if (seen_ == picked_) return;
  picked_ = seen_;
  pick(file_);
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
    const bool isAnother = file_ != file.absoluteFilePath();
    if (isAnother) picked_.clear();
    file_ = file.absoluteFilePath();
    looks_.start();
    if (session_.request().kernel == kernel) return;
    session_.pinBefore("the previous version", isOwn);
    session_.edit([&](Request& request) { useKernel(session_.workload(), kernel, request); });
    if (isAnother && session_.view().kind == ChartKind::Code)
      session_.look([](Viewpoint& view) { view.phasePath.reset(); });
  });
}

}  // namespace breakeven::ui
