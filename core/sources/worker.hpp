#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "core/sources/source.hpp"

namespace breakeven {

/// Serves requests on a thread of its own, the latest only. Every job ends with a finished Progress.
class Worker {
 public:
  explicit Worker(Source& source);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Cancels, and waits for the call in flight.
  ~Worker();

  /// Starts a job in place of the current one, whose updates are dropped from now on.
  /// With a `sink`, the updates go there, on the worker's thread, and not to `drain`.
  void submit(Request request, Source::Send sink = {});
  /// Stops the current job. What it has sent stays.
  void cancel();
  /// While the caller needs the CPU, the job makes way, and samples that overlapped are retaken.
  void setDisturbed(bool disturbed);

  /// Takes the current job's updates so far.
  std::vector<Update> drain();

 private:
  void work();

  Source& source_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Request> waiting_;
  Source::Send sink_;
  /// Identifies the current job.
  std::shared_ptr<Steering> steering_ = std::make_shared<Steering>();
  std::vector<Update> updates_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace breakeven
