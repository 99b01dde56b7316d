#include "backend/opencl/markers.h"

namespace chip::backend::opencl {
namespace {

constexpr size_t kWordBytes = 4;

}  // namespace

// A timed marker on NVIDIA is a four-byte host-to-device copy, which runs in line with the queue's
// commands. A device-to-host copy would wait behind the large copies of other queues. Intel's
// driver may make a small copy from the host on the CPU, so there it is within the device.
Markers::Markers(const Context& context, Memory& memory)
    : context_(context),
      memory_(memory),
      from_(wordToCopy(memory,
                       quirks_.markersAwaitAllQueues ? MemoryKind::Host : MemoryKind::Device)),
      to_(wordToCopy(memory, MemoryKind::Device)) {}

Markers::Word Markers::wordToCopy(Memory& memory, MemoryKind kind) const {
  if (!quirks_.markersAwaitAllQueues && !context_.device().distrustsEvents()) return {};
  Word word(memory.allocate(kind, kWordBytes), {&memory});
  if (!word) throw Error(Failure::OutOfMemory, "the device has no memory left");
  return word;
}

cl_event Markers::enqueue(cl_command_queue queue, bool timed) const {
  const Api& api = context_.api();
  cl_event event = nullptr;
  if (timed && to_) {
    memory_.copy(queue, to_.get(), from_.get(), kWordBytes, &event);
  } else if (!quirks_.markersAwaitAllQueues) {
    check(api.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event),
          "clEnqueueMarkerWithWaitList");
  } else {
    check(api.clEnqueueBarrierWithWaitList(queue, 0, nullptr, &event),
          "clEnqueueBarrierWithWaitList");
  }
  return event;
}

std::shared_ptr<Marker> Markers::add(cl_command_queue queue, bool timed) const {
  std::shared_ptr<Marker> marker = std::make_shared<EventMarker>(context_, enqueue(queue, timed));
  if (!quirks_.markersNeedNoFlush && !(timed && quirks_.timedMarkersNeedNoFlush))
    check(context_.api().clFlush(queue), "clFlush", Failure::DeviceLost);
  return marker;
}

}  // namespace chip::backend::opencl
