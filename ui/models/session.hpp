#pragma once

#include <QObject>
#include <QTimer>

#include "core/analysis/findings.hpp"
#include "core/sources/recordings.hpp"
#include "core/sources/worker.hpp"

namespace breakeven::ui {

/// What the window is asking, and the answer so far. Every change of the request re-measures.
class Session final : public QObject {
  Q_OBJECT

 public:
  Session(Catalogue catalogue, Source& source, const Recordings& recordings, const Request& first);

  [[nodiscard]] Catalogue catalogue() const { return catalogue_; }
  [[nodiscard]] const Recordings& recordings() const { return recordings_; }
  [[nodiscard]] const WorkloadInfo& workload() const { return findWorkload(catalogue_, request_.workload); }
  [[nodiscard]] const Request& request() const { return request_; }
  /// Its own request says which GPU answered.
  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const std::vector<Picture>& pictures() const { return pictures_; }
  /// The slider's size.
  [[nodiscard]] std::int64_t focus() const { return focus_; }
  [[nodiscard]] bool dragging() const { return dragging_; }
  [[nodiscard]] bool paused() const { return paused_; }
  /// The name of the saved run on show, or empty while measuring.
  [[nodiscard]] const QString& fileName() const { return fileName_; }

  /// Applies a change to the request. One that the workload refuses is reported and leaves it as it was.
  void edit(const std::function<void(Request&)>& change);
  /// Starts another experiment, with the same sources and effort.
  void begin(Request request);
  void show(Run run, const QString& fileName);

  /// Once the slider has rested, its size jumps the queue.
  void setFocus(std::int64_t size);
  void setDragging(bool dragging);
  void setPaused(bool paused);
  void remeasure();
  /// Says what the view on show needs beyond the points.
  void want(bool roofs, bool pictures);
  /// Samples taken while the window paints are taken again.
  void setPainting(bool painting) { worker_.setDisturbed(painting); }

 signals:
  void requestChanged();
  void runChanged();
  void focusChanged();
  void picturesChanged();
  void problem(const QString& message);

 private:
  void adopt(Request request);
  void submit(Request request);
  void measureFocus();
  void drain();
  void publish();

  Catalogue catalogue_;
  const Recordings& recordings_;
  Request request_;
  /// The sources that the user chose, which a saved run does not replace.
  Request live_;
  Run run_;
  Findings findings_;
  Progress progress_;
  std::vector<Picture> pictures_;
  bool wantsRoofs_ = false;
  bool wantsPictures_ = false;
  std::int64_t focus_ = 0;
  bool dragging_ = false;
  bool paused_ = false;
  QString fileName_;

  std::vector<Update> pending_;
  bool urgent_ = false;
  double published_ = 0;
  QTimer frame_;
  QTimer rest_;
  Worker worker_;
};

}  // namespace breakeven::ui
