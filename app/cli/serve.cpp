#include <cstdlib>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/sources.hpp"
#include "core/sources/command_source.hpp"
#include "core/sources/server.hpp"

namespace breakeven::cli {
namespace {

/// Answers every request in this process, those that run the user's code too.
class Here final : public Source {
 public:
  void serve(const Request& request, const Steering& steering, const Send& send) override {
    if (!request.commands) return sources_.local.serve(request, steering, send);
    rest();
    commands_.serve(request, steering, send);
  }

  void rest() override { sources_.local.rest(); }

 private:
  Sources sources_;
  CommandSource commands_{sources_.bench.machine()};
};

}  // namespace

int serve() {
  // If the caller is killed, a program of the user's may still have to be ended.
  system::surviveClosedPipes();
  Here here;
  serveLines(here, std::cin, std::cout, [] { std::_Exit(kFaultyPoint); });
  return kDone;
}

}  // namespace breakeven::cli
