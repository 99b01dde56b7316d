// Events.
#include <bit>

#include "api/call.h"
#include "core/base/stale_handle.h"
#include "core/devices/device_list.h"
#include "core/graphs/capture.h"
#include "core/streams/shared_event.h"

namespace {

std::shared_ptr<Event> uncapturedEvent(hipEvent_t handle) {
  std::shared_ptr<Event> event = EventHandles::get(handle);
  refuseIfCaptured(*event);
  return event;
}

}  // namespace

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return call([&] {
    hipEvent_t& result = cleared(event);
    constexpr unsigned kScopes =
        hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    requireFlags(flags,
                 hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess | kScopes);
    require(std::popcount(flags & kScopes) <= 1);
    require(!(flags & hipEventInterprocess) || flags & hipEventDisableTiming);
    Device& device = currentDevice();
    result =
        EventHandles::add(flags & hipEventInterprocess
                              ? std::make_shared<Event>(device, std::make_shared<SharedEvent>())
                              : std::make_shared<Event>(device, flags));
  });
}

hipError_t hipEventCreate(hipEvent_t* event) {
  const Alias alias;
  return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return release([&] {
    require(event, hipErrorInvalidHandle);
    unlessStale(EventHandles::forget(event), "event");
  });
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return call([&] {
    requireFlags(flags, hipEventRecordExternal);
    recordEvent(*streamForWork(stream), event, flags);
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return call([&] {
    if (!tryToRecordQuickly(event, stream))
      recordEvent(*streamForWork(stream), event, /*isExternal=*/false);
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return release([&] { return uncapturedEvent(event)->query() ? hipSuccess : hipErrorNotReady; });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return release([&] { uncapturedEvent(event)->synchronize(); });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return call([&] {
    require(milliseconds);
    *milliseconds = uncapturedEvent(stop)->millisecondsSince(*uncapturedEvent(start));
  });
}
