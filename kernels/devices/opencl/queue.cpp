#include "kernels/devices/opencl/queue.hpp"

#include "kernels/devices/opencl/program.hpp"

namespace breakeven::opencl {
namespace {

/// Each recording makes a new marker.
class ClEvent final : public Event {
 public:
  explicit ClEvent(bool timed) : timed_{timed} {}

  [[nodiscard]] bool timed() const { return timed_; }
  [[nodiscard]] static cl_event of(const Event& event) {
    return static_cast<const ClEvent&>(event).marker_.get();
  }
  void set(cl_event marker) { marker_.reset(marker); }

  [[nodiscard]] bool hasHappened() const override {
    cl_int state = CL_COMPLETE;
    check(clGetEventInfo(marker_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr));
    if (state < 0) raise(state);
    return state == CL_COMPLETE;
  }

  [[nodiscard]] double secondsSince(const Event& start) const override {
    return 1e-9 * static_cast<double>(nanosecondsAt(marker_.get()) - nanosecondsAt(of(start)));
  }

 private:
  static std::int64_t nanosecondsAt(cl_event marker) {
    cl_ulong time = 0;
    check(clWaitForEvents(1, &marker));
    check(clGetEventProfilingInfo(marker, CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr));
    return static_cast<std::int64_t>(time);
  }

  bool timed_;
  EventHandle marker_;
};

void setArguments(cl_kernel kernel, std::span<const Argument> arguments) {
  cl_uint place = 0;
  const auto set = [&](const auto& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
    check(clSetKernelArg(kernel, place, sizeof value, static_cast<const void*>(&value)));
    ++place;
  };
  for (const Argument& argument : arguments) {
    if (const auto* address = std::get_if<Address>(&argument)) {
      set(bufferOf(*address));
      set(cl_long{address->offset});
    } else {
      std::visit(set, argument);
    }
  }
}

class ClQueue final : public Queue {
 public:
  ClQueue(cl_context context, cl_device_id device)
      : queue_{create<QueueHandle>(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE)} {}

  [[nodiscard]] cl_command_queue handle() const { return queue_.get(); }
  /// For a library, whose commands then follow the last copy.
  cl_command_queue lend() {
    lastCopy_.reset();
    return handle();
  }

  void upload(Address to, const void* from, Index bytes) override {
    cl_event done = nullptr;
    check(clEnqueueWriteBuffer(handle(), bufferOf(to), CL_FALSE, to.offset, bytes, from, 0, nullptr, &done));
    lastCopy_.reset(done);
  }
  void download(void* to, Address from, Index bytes) override {
    cl_event done = nullptr;
    check(clEnqueueReadBuffer(handle(), bufferOf(from), CL_FALSE, from.offset, bytes, to, 0, nullptr, &done));
    lastCopy_.reset(done);
  }
  void fill(Address at, std::uint8_t value, Index bytes) override {
    lastCopy_.reset();
    check(clEnqueueFillBuffer(handle(), bufferOf(at), &value, 1, at.offset, bytes, 0, nullptr, nullptr));
  }

  void launch(Function& kernel, const LaunchShape& shape, std::span<const Argument> arguments) override {
    const auto sizes = [](Index x, Index y, Index z) {
      return std::array{static_cast<std::size_t>(x), static_cast<std::size_t>(y),
                        static_cast<std::size_t>(z)};
    };
    const auto& [grid, block, sharedBytes] = shape;
    const auto inBlock = sizes(block.x, block.y, block.z);
    const auto inAll = sizes(grid.x * block.x, grid.y * block.y, grid.z * block.z);
    lastCopy_.reset();
    setArguments(kernelOf(kernel), arguments);
    check(clEnqueueNDRangeKernel(handle(), kernelOf(kernel), 3, nullptr, inAll.data(), inBlock.data(), 0,
                                 nullptr, nullptr));
  }

  /// A driver need not start on a queue until it is flushed, and others may be about to wait for this event.
  void record(Event& event) override {
    auto& recorded = static_cast<ClEvent&>(event);
    cl_event marker = recorded.timed() ? nullptr : lastCopy_.release();
    if (marker == nullptr) check(clEnqueueMarkerWithWaitList(handle(), 0, nullptr, &marker));
    recorded.set(marker);
    check(clFlush(handle()));
  }

  void waitFor(const Event& event) override {
    if (event.hasHappened()) return;
    lastCopy_.reset();
    cl_event marker = ClEvent::of(event);
    check(clEnqueueBarrierWithWaitList(handle(), 1, &marker, nullptr));
  }

  void finish() override { check(clFinish(handle())); }
  void drain() noexcept override { static_cast<void>(clFinish(handle())); }

  std::unique_ptr<Graph> capture(const std::function<void()>& /*enqueue*/) override {
    throw Unavailable{kNoGraphs};
  }
  void replay(Graph& /*graph*/) override { throw Unavailable{kNoGraphs}; }

 private:
  static constexpr const char* kNoGraphs = "OpenCL has no graphs";

  QueueHandle queue_;
  /// Set while a copy is the last command. Its end then serves as an event, which saves a marker.
  EventHandle lastCopy_;
};

}  // namespace

std::unique_ptr<Queue> makeQueue(cl_context context, cl_device_id device) {
  return std::make_unique<ClQueue>(context, device);
}

cl_command_queue handleOf(Queue& queue) { return static_cast<ClQueue&>(queue).lend(); }

std::unique_ptr<Event> makeEvent(bool timed) { return std::make_unique<ClEvent>(timed); }

}  // namespace breakeven::opencl
