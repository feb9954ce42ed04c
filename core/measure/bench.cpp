#include "core/measure/bench.hpp"

#include <new>

namespace breakeven {

void attempt(Point& point, const std::function<void()>& step) {
  const auto fail = [&](Status status, const char* reason) {
    point.status = status;
    point.reason = reason;
    point.timing = {};
    point.phases = {};
  };
  if (!point.ok()) return;
  try {
    step();
  } catch (const Interrupted&) {
    throw;
  } catch (const OutOfMemory& error) {
    fail(Status::OutOfMemory, error.what());
  } catch (const std::bad_alloc&) {
    fail(Status::OutOfMemory, "the system refused to allocate RAM");
  } catch (const Unavailable& error) {
    fail(Status::Skipped, error.what());
  } catch (const WrongResult& error) {
    fail(Status::WrongResult, error.what());
  } catch (const std::exception& error) {
    fail(Status::Failed, error.what());
  }
}

}  // namespace breakeven
