#pragma once

#include <QObject>
#include <QTimer>

#include "core/sources/worker.hpp"

namespace breakeven::ui {

/// The job that the worker is on. Painting competes with the CPU paths, so it hands over its updates in
/// batches.
class LiveJob final : public QObject {
  Q_OBJECT

 public:
  /// `isUrgent` says whether an update must not wait for its batch.
  LiveJob(Source& source, std::function<bool(const Update&)> isUrgent);

  /// In place of the one before.
  void start(Request request);
  /// It still hands over what it has, and its end.
  void cancel() { worker_.cancel(); }
  /// Nothing more of it is wanted.
  void abandon();
  /// For a job that was abandoned, and has no end left to report.
  void markFinished() { progress_.finished = true; }
  void clear() { progress_ = {.finished = true}; }

  [[nodiscard]] const Progress& progress() const { return progress_; }
  /// Samples taken while the window paints are taken again.
  void setPainting(bool painting) { worker_.setDisturbed(painting); }
  /// The window has just been brought up to date, so the next batch can wait.
  void noteShown();

 signals:
  void arrived(const std::vector<Update>& updates);

 private:
  void drain();

  std::function<bool(const Update&)> isUrgent_;
  Progress progress_{.finished = true};
  std::vector<Update> pending_;
  bool urgent_ = false;
  double shown_ = 0;
  QTimer frame_;
  Worker worker_;
};

}  // namespace breakeven::ui
