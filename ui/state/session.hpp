#pragma once

#include <QObject>
#include <QTimer>
#include <list>

#include "core/analysis/explanation.hpp"
#include "core/what_if/model.hpp"
#include "ui/state/document.hpp"
#include "ui/state/live_job.hpp"
#include "ui/state/viewpoint.hpp"

namespace breakeven::ui {

/// What the window is asking, and the answer so far. Every change of the request re-measures.
class Session final : public QObject {
  Q_OBJECT

 public:
  /// It measures nothing until `begin` or `edit`.
  Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first);

  [[nodiscard]] Catalogue catalogue() const { return catalogue_; }
  [[nodiscard]] const Recordings& recordings() const { return recordings_; }
  /// What a map may have as its second parameter. With the recording's CPU, it is what the recording varies.
  [[nodiscard]] std::vector<const Parameter*> mapParameters() const;
  [[nodiscard]] Model& model() { return model_; }
  [[nodiscard]] const WorkloadInfo& workload() const { return document_.workload(); }
  [[nodiscard]] const Request& request() const { return request_; }
  /// Its own request says which GPU answered. A very large file is condensed.
  [[nodiscard]] const Run& run() const { return document_.run(); }
  /// Every point, for saving and for the table.
  [[nodiscard]] std::shared_ptr<const Run> wholeRun() const;
  [[nodiscard]] const Findings& findings() const { return document_.findings(); }
  [[nodiscard]] const Progress& progress() const { return job_.progress(); }
  [[nodiscard]] const std::vector<Picture>& pictures() const { return document_.pictures(); }
  [[nodiscard]] const std::vector<Inspection>& inspections() const { return document_.inspections(); }
  [[nodiscard]] const Viewpoint& view() const { return view_; }
  [[nodiscard]] const std::vector<Pin>& pins() const { return pins_; }
  /// The slider's size.
  [[nodiscard]] std::int64_t focus() const { return focus_; }
  [[nodiscard]] bool dragging() const { return dragging_; }
  [[nodiscard]] bool paused() const { return paused_; }
  /// Nothing is being measured, or about to be.
  [[nodiscard]] bool settled() const { return progress().finished && !rest_.isActive(); }
  /// Nothing while it measures.
  [[nodiscard]] const std::optional<Document::File>& file() const { return document_.file(); }
  [[nodiscard]] bool showsFile() const { return file().has_value(); }
  /// Both are empty while it measures; the second also for a file that no crash left.
  [[nodiscard]] QString fileName() const { return file().value_or(Document::File{}).name; }
  [[nodiscard]] QString recoveredFile() const { return file().value_or(Document::File{}).recoveredAs; }
  /// What it measures or, while it shows a file, what it measured last.
  [[nodiscard]] const Request& lastLiveRequest() const { return lastLive_; }

  /// Applies a change to the request. One that the workload refuses is reported and leaves it as it was.
  void edit(const std::function<void(Request&)>& change);
  /// Starts another experiment, with the same sources and effort.
  void begin(Request request);
  void begin(const WorkloadInfo& workload, const Demo& demo);
  void show(Run run, Document::File file);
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
  void setPainting(bool painting) { job_.setPainting(painting); }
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
  void saved(const QString& file);

 private:
  void adopt(Request request);
  [[nodiscard]] Request wanted() const;
  void submit(Request request);
  void measureFocus();
  [[nodiscard]] bool lacksCounts(const Request& request) const;
  /// A file is not measured again, but the views that need counts still get them.
  void countForFile();
  [[nodiscard]] bool isUrgent(const Update& update) const;
  void take(const std::vector<Update>& updates);
  void analyse();
  void publish();

  Catalogue catalogue_;
  const Recordings& recordings_;
  Model model_;
  Request request_;
  Request lastLive_;
  Document document_;
  Viewpoint view_;
  std::vector<Pin> pins_;
  std::int64_t focus_ = 0;
  bool dragging_ = false;
  bool paused_ = false;
  /// A what-if slider has stopped the job.
  bool interrupted_ = false;
  /// The request's sweep has reached its end.
  bool swept_ = false;
  QTimer rest_;
  LiveJob job_;
};

}  // namespace breakeven::ui
