#include "ze_sim/lists.h"

#include "ze_sim/devices.h"
#include "ze_sim/memory.h"

namespace ze_sim {
namespace {

constexpr ze_command_queue_flags_t kInOrderFlag = 2;

ze_result_t createImmediate(ze_context_handle_t context, ze_device_handle_t device,
                            const ze_command_queue_desc_t* descriptor,
                            ze_command_list_handle_t* handle) {
  List& list = create<List>(handle, &lookUp<Context>(context));
  placeOnEngine(list, device, *descriptor);
  list.isImmediate = true;
  list.inOrder = descriptor->flags & kInOrderFlag;
  require(!list.inOrder || profile().apiMinorVersion >= 7, "in-order lists need API 1.7");
  return ZE_RESULT_SUCCESS;
}

ze_result_t createRegular(ze_context_handle_t context, ze_device_handle_t device,
                          const ze_command_list_desc_t* descriptor,
                          ze_command_list_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC);
  require(descriptor->flags == 0, "no flags are simulated");
  List& list = create<List>(handle, &lookUp<Context>(context));
  list.device = deviceIndex(device);
  list.ordinal = descriptor->commandQueueGroupOrdinal;
  return ZE_RESULT_SUCCESS;
}

ze_result_t closeList(ze_command_list_handle_t handle) {
  lookUp<List>(handle).isClosed = true;
  return ZE_RESULT_SUCCESS;
}

ze_result_t resetList(ze_command_list_handle_t handle) {
  List& list = lookUp<List>(handle);
  require(list.dependents == 0, "the list is still running");
  list.isClosed = false;
  list.kept.clear();
  list.usedByKept.clear();
  return ZE_RESULT_SUCCESS;
}

// An entry point that gives one fact about a list.
template <auto factOf>
constexpr auto tell = [](ze_command_list_handle_t handle, auto* answer) {
  *answer = factOf(lookUp<List>(handle));
  return ZE_RESULT_SUCCESS;
};

ze_device_handle_t deviceOf(const List& list) { return deviceHandle(list.device); }
ze_context_handle_t contextOf(const List& list) {
  return static_cast<ze_context_handle_t>(list.context->handle);
}
uint32_t ordinalOf(const List& list) { return list.ordinal; }
ze_bool_t isImmediate(const List& list) { return list.isImmediate; }

Event& eventFor(const List& list, ze_event_handle_t handle) {
  Event& event = lookUp<Event>(handle);
  require(event.context == list.context && event.pool().devices[list.device],
          "the event is not visible to the list's device");
  return event;
}

}  // namespace

void placeOnEngine(Ring& ring, ze_device_handle_t device,
                   const ze_command_queue_desc_t& descriptor) {
  requireType(&descriptor, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  require(descriptor.ordinal <= kComputeOrdinal && descriptor.index < kEnginesPerGroup,
          "there is no such engine");
  require(descriptor.mode == ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
          "only the asynchronous mode is simulated");
  ring.device = deviceIndex(device);
  ring.ordinal = descriptor.ordinal;
  ring.engine = descriptor.index;
}

ze_result_t append(List& list, Command command, ze_event_handle_t signal, uint32_t waitCount,
                   ze_event_handle_t* waits) {
  require(!list.isClosed, "the list is closed");
  for (uint32_t index = 0; index < waitCount; ++index)
    command.uses.push_back(command.waits.emplace_back(&eventFor(list, waits[index])));
  if (signal) {
    Event& event = eventFor(list, signal);
    command.uses.push_back(command.signals = &event);
    event.list = list.isImmediate ? list.handle : nullptr;
    using enum Event::Counter;
    event.counter = list.inOrder && event.counter != Never ? Based : Never;
  }
  if (list.isImmediate) {
    list.migratesAll |= command.migratesAll;
    if (list.migratesAll) command.migrated = sharedMemoryOf(*list.context, list.device);
    submit(list, std::move(command));
  } else {
    for (const Object* used : command.uses) list.usedByKept.insert(used->handle);
    command.uses.push_back(&list);
    list.kept.push_back(std::move(command));
  }
  return ZE_RESULT_SUCCESS;
}

void execute(List& list, Ring& queue) {
  require(list.isClosed && !list.isImmediate, "the list is not a closed, regular one");
  require(
      list.context == queue.context && list.device == queue.device && list.ordinal == queue.ordinal,
      "the list is for another context, device or group of engines");
  require(list.dependents == 0, "the list is still running");
  for (const void* handle : list.usedByKept)
    require(findObject(handle), "the list uses something that has been freed");
  for (const Command& command : list.kept) {
    for (const Signal* awaited : command.waits) {
      require(
          static_cast<const Event*>(awaited)->counter != Event::Counter::Based,
          "the list waits for a counter-based event, whose value it recorded before the signal");
    }
    submit(queue, command);
  }
}

ZE_SIM_TABLE(CommandList, ze_command_list_dditable_t) {
  ZE_SIM_ENTRY(CommandList, CreateImmediate, kShared, createImmediate);
  ZE_SIM_ENTRY(CommandList, Create, kShared, createRegular);
  ZE_SIM_ENTRY(CommandList, Close, kOneThread, closeList);
  ZE_SIM_ENTRY(CommandList, Reset, kOneThread, resetList);
  ZE_SIM_ENTRY(CommandList, Destroy, kOneThread | kReleases, destroy<List>);
  addAppendEntries(table);
  if (profile().apiMinorVersion < 9) return;
  auto& last = table->pfnAppendImageCopyFromMemoryExt;
  using Handle = ze_command_list_handle_t;
  slotAfter<Handle, ze_device_handle_t*>(last, 2) =
      ZE_SIM_CHECKED("zeCommandListGetDeviceHandle", kShared, tell<deviceOf>);
  slotAfter<Handle, ze_context_handle_t*>(last, 3) =
      ZE_SIM_CHECKED("zeCommandListGetContextHandle", kShared, tell<contextOf>);
  slotAfter<Handle, uint32_t*>(last, 4) =
      ZE_SIM_CHECKED("zeCommandListGetOrdinal", kShared, tell<ordinalOf>);
  slotAfter<Handle, ze_bool_t*>(last, 6) =
      ZE_SIM_CHECKED("zeCommandListIsImmediate", kShared, tell<isImmediate>);
}

}  // namespace ze_sim
