#pragma once

#include <QObject>
#include <QTimer>
#include <list>

#include "core/analysis/explanation.hpp"
#include "core/analysis/findings.hpp"
#include "core/sources/worker.hpp"
#include "core/what_if/model.hpp"
#include "ui/models/viewpoint.hpp"

namespace breakeven::ui {

/// What the window is asking, and the answer so far. Every change of the request re-measures.
class Session final : public QObject {
  Q_OBJECT

 public:
  /// It measures nothing until `begin` or `edit`.
  Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first);

  [[nodiscard]] Catalogue catalogue() const { return catalogue_; }
  [[nodiscard]] const Recordings& recordings() const { return recordings_; }
  [[nodiscard]] Model& model() { return model_; }
  [[nodiscard]] const WorkloadInfo& workload() const { return *workload_; }
  [[nodiscard]] const Request& request() const { return request_; }
  /// Its own request says which GPU answered. A very large file is condensed.
  [[nodiscard]] const Run& run() const { return run_; }
  /// Every point, for saving and for the table.
  [[nodiscard]] std::shared_ptr<const Run> wholeRun() const {
    return whole_ ? whole_ : std::make_shared<Run>(run_);
  }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const std::vector<Picture>& pictures() const { return pictures_; }
  [[nodiscard]] const Viewpoint& view() const { return view_; }
  [[nodiscard]] const std::vector<Pin>& pins() const { return pins_; }
  /// The slider's size.
  [[nodiscard]] std::int64_t focus() const { return focus_; }
  [[nodiscard]] bool dragging() const { return dragging_; }
  [[nodiscard]] bool paused() const { return paused_; }
  /// Nothing is being measured, or about to be.
  [[nodiscard]] bool settled() const { return progress_.finished && !rest_.isActive(); }
  /// The name of the file on show, or empty while measuring.
  [[nodiscard]] const QString& fileName() const { return fileName_; }
  /// Where the run on show is kept, if it is one that a crash left.
  [[nodiscard]] const QString& recoveredFile() const { return recoveredFile_; }

  /// Applies a change to the request. One that the workload refuses is reported and leaves it as it was.
  void edit(const std::function<void(Request&)>& change);
  /// Starts another experiment, with the same sources and effort.
  void begin(Request request);
  void begin(const WorkloadInfo& workload, const Demo& demo);
  /// What a crash left, which is kept in `file`.
  void showRecovered(Run run, const QString& file);
  /// `whole` is the run that `run` was condensed from, if it was.
  void show(Run run, const QString& fileName, std::shared_ptr<const Run> whole = {});
  /// The modelled curves follow before this returns.
  void setWhatIf(const WhatIf& whatIf);
  /// Makes the change with the path's curve pinned.
  void tryOut(const Remedy& remedy, const Path& path);
  /// Once the slider has rested, its size jumps the queue.
  void setFocus(std::int64_t size);
  void setDragging(bool dragging);
  void setPaused(bool paused);
  void remeasure();
  void look(const std::function<void(Viewpoint&)>& change);
  void pin(Pin pin);
  /// Pins the curves that `kept` picks, in place of any earlier "before".
  void pinBefore(const QString& name, const std::function<bool(const Path&)>& kept);
  /// Takes that pin away again. It shows with the next change.
  void unpinBefore();
  void clearPins();
  /// Samples taken while the window paints are taken again.
  void setPainting(bool painting) { worker_.setDisturbed(painting); }
  /// Runs the action, and reports an InputError as a problem.
  void reporting(const std::function<void()>& action);

 signals:
  void requestChanged();
  void runChanged();
  void focusChanged();
  /// The slider has rested on a size that needs no measuring.
  void rested();
  void viewChanged();
  void problem(const QString& message);

 private:
  void checkEdit(Request& request) const;
  /// Takes the run's workload.
  void describe(const Run& run);
  void followCurves();
  void adopt(Request request);
  void keepWhatHolds(const Request& before, bool wasFile);
  [[nodiscard]] Request wanted() const { return requestFor(view_.kind, *workload_, request_, focus_); }
  void submit(Request request);
  void measureFocus();
  void drain();
  void analyse();
  void publish();

  Catalogue catalogue_;
  const Recordings& recordings_;
  Model model_;
  const WorkloadInfo* workload_;
  /// The workloads of the user's own timings. Panels may point to one after it has left the screen.
  std::list<WorkloadInfo> madeUp_;
  Request request_;
  /// The sources that the user chose, which a file does not replace.
  Request live_;
  Run run_;
  std::shared_ptr<const Run> whole_;
  Findings findings_;
  Progress progress_{.finished = true};
  std::vector<Picture> pictures_;
  Viewpoint view_;
  std::vector<Pin> pins_;
  std::int64_t focus_ = 0;
  bool dragging_ = false;
  bool paused_ = false;
  bool interrupted_ = false;
  /// The request's sweep has reached its end.
  bool swept_ = false;
  QString fileName_;
  QString recoveredFile_;
  std::vector<Update> pending_;
  bool urgent_ = false;
  double published_ = 0;
  QTimer frame_;
  QTimer rest_;
  Worker worker_;
};

}  // namespace breakeven::ui
