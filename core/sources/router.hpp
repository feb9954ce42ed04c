#pragma once

#include "core/sources/remote_source.hpp"

namespace breakeven {

/// Sends a request where it belongs: through its launcher, to a child process if it has a user's kernel or
/// commands or is for OpenCL, or else to this process's own source. Turning away from another process ends
/// it, which frees a cluster's GPU.
class Router final : public Source {
 public:
  Router(Catalogue catalogue, Source& local) : catalogue_{catalogue}, local_{local} {}

  void serve(const Request& request, const Steering& steering, const Send& send) override;
  void rest() override { local_.rest(); }

 private:
  Catalogue catalogue_;
  Source& local_;
  std::unique_ptr<RemoteSource> remote_;
};

}  // namespace breakeven
