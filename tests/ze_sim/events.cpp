#include "ze_sim/events.h"

#include "ze_sim/devices.h"
#include "ze_sim/scheduler.h"

namespace ze_sim {
namespace {

ze_result_t createPool(ze_context_handle_t context, const ze_event_pool_desc_t* descriptor,
                       uint32_t deviceCount, ze_device_handle_t* devices,
                       ze_event_pool_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  EventPool& pool = create<EventPool>(handle, &lookUp<Context>(context));
  pool.hostVisible = descriptor->flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
  pool.taken.resize(descriptor->count);
  if (deviceCount == 0) pool.devices.set();
  for (uint32_t index = 0; index < deviceCount; ++index) {
    pool.devices.set(deviceIndex(devices[index]));
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t createEvent(ze_event_pool_handle_t poolHandle, const ze_event_desc_t* descriptor,
                        ze_event_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_EVENT_DESC);
  EventPool& pool = lookUp<EventPool>(poolHandle);
  require(descriptor->index < pool.taken.size() && !pool.taken[descriptor->index],
          "the index is taken, or outside the pool");
  pool.taken[descriptor->index] = true;
  Event& event = create<Event>(handle, &pool);
  event.index = descriptor->index;
  event.signalScope = descriptor->signal;
  return ZE_RESULT_SUCCESS;
}

Event& hostEvent(ze_event_handle_t handle) {
  Event& event = lookUp<Event>(handle);
  require(event.pool().hostVisible, "the event is not visible to the host");
  return event;
}

void forgetList(Event& event) {
  require(!event.list || findObject(event.list) || event.context->lost,
          "Intel's driver would write to the destroyed list that signalled the event");
  event.list = nullptr;
}

ze_result_t hostReset(ze_event_handle_t handle) {
  forgetList(hostEvent(handle));
  return resetOnHost(hostEvent(handle));
}

ze_result_t hostSynchronize(ze_event_handle_t handle, uint64_t nanoseconds) {
  const ze_result_t result = awaitOnHost(hostEvent(handle), nanoseconds);
  if (result == ZE_RESULT_SUCCESS) forgetList(hostEvent(handle));
  return result;
}

}  // namespace

ZE_SIM_TABLE(EventPool, ze_event_pool_dditable_t) {
  ZE_SIM_ENTRY(EventPool, Create, kShared, createPool);
  ZE_SIM_ENTRY(EventPool, Destroy, kOneThread | kReleases, destroy<EventPool>);
}

ZE_SIM_TABLE(Event, ze_event_dditable_t) {
  ZE_SIM_ENTRY(Event, Create, kOneThread, createEvent);
  ZE_SIM_ENTRY(Event, Destroy, kOneThread | kReleases, destroy<Event>);
  ZE_SIM_ENTRY(Event, HostReset, kShared, hostReset);
  ZE_SIM_ENTRY(Event, HostSynchronize, kShared, hostSynchronize);
}

}  // namespace ze_sim
