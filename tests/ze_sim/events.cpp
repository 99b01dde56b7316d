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

ze_result_t hostSignal(ze_event_handle_t handle) {
  signal(hostEvent(handle));
  return ZE_RESULT_SUCCESS;
}

ze_result_t hostReset(ze_event_handle_t handle) {
  Event& event = hostEvent(handle);
  require(event.dependents == 0 || event.context->lost,
          "an unfinished command still uses the event");
  event.signalled = false;
  event.signaller = nullptr;
  return ZE_RESULT_SUCCESS;
}

ze_result_t hostSynchronize(ze_event_handle_t handle, uint64_t nanoseconds) {
  Event& event = hostEvent(handle);
  require(event.signalScope & ZE_EVENT_SCOPE_FLAG_HOST,
          "the event does not make writes visible to the host");
  if (nanoseconds > 0) awaitOnHost(event, nanoseconds);
  if (event.context->lost) return ZE_RESULT_ERROR_DEVICE_LOST;
  return event.signalled ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
}

ze_result_t queryStatus(ze_event_handle_t handle) { return hostSynchronize(handle, 0); }

}  // namespace
}  // namespace ze_sim

using namespace ze_sim;

ZE_SIM_TABLE(EventPool, ze_event_pool_dditable_t) {
  table->pfnCreate = ZE_SIM_ENTRY(zeEventPoolCreate, kShared, createPool);
  table->pfnDestroy = ZE_SIM_ENTRY(zeEventPoolDestroy, kOneThread | kReleases, destroy<EventPool>);
  return ZE_RESULT_SUCCESS;
}

ZE_SIM_TABLE(Event, ze_event_dditable_t) {
  table->pfnCreate = ZE_SIM_ENTRY(zeEventCreate, kOneThread, createEvent);
  table->pfnDestroy = ZE_SIM_ENTRY(zeEventDestroy, kOneThread | kReleases, destroy<Event>);
  table->pfnHostSignal = ZE_SIM_ENTRY(zeEventHostSignal, kShared, hostSignal);
  table->pfnHostReset = ZE_SIM_ENTRY(zeEventHostReset, kShared, hostReset);
  table->pfnHostSynchronize = ZE_SIM_ENTRY(zeEventHostSynchronize, kShared, hostSynchronize);
  table->pfnQueryStatus = ZE_SIM_ENTRY(zeEventQueryStatus, kShared, queryStatus);
  return ZE_RESULT_SUCCESS;
}
