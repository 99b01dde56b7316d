// Immediate command lists, and the commands that can be appended to them.
#include <bit>

#include "ze_sim/devices.h"
#include "ze_sim/kernels.h"
#include "ze_sim/scheduler.h"

namespace ze_sim {
namespace {

constexpr ze_command_queue_flags_t kInOrderFlag = 2;

ze_result_t createList(ze_context_handle_t context, ze_device_handle_t device,
                       const ze_command_queue_desc_t* descriptor,
                       ze_command_list_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  require(descriptor->ordinal <= kComputeOrdinal && descriptor->index < kEnginesPerGroup,
          "there is no such engine");
  require(descriptor->mode == ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
          "only asynchronous lists are simulated");
  List& list = create<List>(handle, &lookUp<Context>(context));
  list.device = deviceIndex(device);
  list.ordinal = descriptor->ordinal;
  list.engine = descriptor->index;
  list.inOrder = descriptor->flags & kInOrderFlag;
  require(!list.inOrder || profile().apiMinorVersion >= 7, "in-order lists need API 1.7");
  return ZE_RESULT_SUCCESS;
}

Event& eventFor(const List& list, ze_event_handle_t handle) {
  Event& event = lookUp<Event>(handle);
  require(event.context == list.context && event.pool().devices[list.device],
          "the event is not visible to the list's device");
  return event;
}

ze_result_t append(List& list, Command command, ze_event_handle_t signal, uint32_t waitCount,
                   ze_event_handle_t* waits) {
  for (uint32_t index = 0; index < waitCount; ++index) {
    Event& event = eventFor(list, waits[index]);
    require(event.signalScope != 0 || !event.signaller || event.signaller == &list,
            "the event does not make writes visible to other lists");
    command.waits.push_back(&event);
  }
  if (signal) {
    command.signals = &eventFor(list, signal);
    require(!command.signals->signalled && !command.signals->signaller,
            "the event to signal was not reset after its last use");
    command.signals->signaller = &list;
  }
  submit(list, std::move(command));
  return ZE_RESULT_SUCCESS;
}

// Gives the address at which the engine reaches the range.
std::byte* use(const List& list, Command& command, const void* start, size_t bytes) {
  Allocation* allocation = checkedRange(*list.context, list.device, start, bytes);
  if (allocation) command.uses.push_back(allocation);
  return forEngine(start);
}

std::function<void()> unlocked(auto action) {
  return [action] {
    const Unlocked unlocked;
    action();
  };
}

ze_result_t appendBarrier(ze_command_list_handle_t list, ze_event_handle_t signal,
                          uint32_t waitCount, ze_event_handle_t* waits) {
  return append(lookUp<List>(list), {.followsAllEarlier = waitCount == 0, .precedesAllLater = true},
                signal, waitCount, waits);
}

ze_result_t appendWait(ze_command_list_handle_t list, uint32_t count, ze_event_handle_t* waits) {
  return append(lookUp<List>(list), {.precedesAllLater = true}, nullptr, count, waits);
}

ze_result_t appendSignal(ze_command_list_handle_t list, ze_event_handle_t event) {
  return append(lookUp<List>(list), {}, event, 0, nullptr);
}

ze_result_t appendTimestamp(ze_command_list_handle_t handle, uint64_t* to, auto... events) {
  List& list = lookUp<List>(handle);
  Command command;
  auto* target = reinterpret_cast<uint64_t*>(use(list, command, to, sizeof *to));
  require(inArena(to), "the device cannot write to ordinary host memory");
  command.run = [target] { *target = timestampNow(); };
  return append(list, std::move(command), events...);
}

ze_result_t appendCopy(ze_command_list_handle_t handle, void* to, const void* from, size_t bytes,
                       auto... events) {
  List& list = lookUp<List>(handle);
  Command command;
  std::byte* target = use(list, command, to, bytes);
  const std::byte* source = use(list, command, from, bytes);
  require(target + bytes <= source || source + bytes <= target, "the ranges overlap");
  command.run = unlocked([=] { std::memcpy(target, source, bytes); });
  return append(list, std::move(command), events...);
}

ze_result_t appendFill(ze_command_list_handle_t handle, void* to, const void* pattern,
                       size_t patternBytes, size_t bytes, auto... events) {
  List& list = lookUp<List>(handle);
  const size_t limit = list.ordinal == kComputeOrdinal ? profile().maxFillPatternBytes : 1;
  require(std::has_single_bit(patternBytes) && patternBytes <= limit,
          "the pattern must be a power of two, and at most ", limit, " bytes");
  require(bytes % patternBytes == 0 && reinterpret_cast<uintptr_t>(to) % patternBytes == 0,
          "the pattern does not divide the address and the size");
  require(inArena(to), "the device cannot fill ordinary host memory");
  Command command;
  std::byte* target = use(list, command, to, bytes);
  command.run = unlocked([=, copy = std::string(static_cast<const char*>(pattern), patternBytes)] {
    std::memcpy(target, copy.data(), patternBytes);
    for (size_t done = patternBytes; done < bytes; done *= 2) {
      std::memcpy(target + done, target, std::min(done, bytes - done));
    }
  });
  return append(list, std::move(command), events...);
}

struct RegionSide {
  std::byte* start;
  size_t rowPitch;
  size_t slicePitch;

  std::byte* at(size_t row, size_t slice) const {
    return start + row * rowPitch + slice * slicePitch;
  }
};

RegionSide useRegion(const List& list, Command& command, const void* base,
                     const ze_copy_region_t& region, size_t rowPitch, size_t slicePitch) {
  if (region.depth == 0) slicePitch = 0;
  require(region.width > 0 && region.height > 0 && region.width <= rowPitch,
          "the region is empty, or wider than its pitch");
  const size_t offset = region.originX + region.originY * rowPitch + region.originZ * slicePitch;
  const size_t span =
      region.width + (region.height - 1) * rowPitch + (std::max(region.depth, 1u) - 1) * slicePitch;
  require(offset + span <= UINT32_MAX, "the region's offsets do not fit in 32 bits");
  return {use(list, command, static_cast<const std::byte*>(base) + offset, span), rowPitch,
          slicePitch};
}

ze_result_t appendRegion(ze_command_list_handle_t handle, void* to,
                         const ze_copy_region_t* toRegion, uint32_t toPitch, uint32_t toSlicePitch,
                         const void* from, const ze_copy_region_t* fromRegion, uint32_t fromPitch,
                         uint32_t fromSlicePitch, auto... events) {
  List& list = lookUp<List>(handle);
  const ze_copy_region_t size = *toRegion;
  require(size.width == fromRegion->width && size.height == fromRegion->height &&
              size.depth == fromRegion->depth,
          "the regions differ in size");
  Command command;
  const RegionSide target = useRegion(list, command, to, *toRegion, toPitch, toSlicePitch);
  const RegionSide source = useRegion(list, command, from, *fromRegion, fromPitch, fromSlicePitch);
  command.run = unlocked([=] {
    for (size_t slice = 0; slice < std::max(size.depth, 1u); ++slice) {
      for (size_t row = 0; row < size.height; ++row) {
        std::memcpy(target.at(row, slice), source.at(row, slice), size.width);
      }
    }
  });
  return append(list, std::move(command), events...);
}

ze_result_t appendLaunch(ze_command_list_handle_t handle, ze_kernel_handle_t kernel,
                         const ze_group_count_t* groups, auto... events) {
  List& list = lookUp<List>(handle);
  require(list.ordinal == kComputeOrdinal, "a copy engine runs no kernels");
  return append(list, launchCommand(list, kernel, *groups), events...);
}

}  // namespace
}  // namespace ze_sim

using namespace ze_sim;

ZE_SIM_TABLE(CommandList, ze_command_list_dditable_t) {
  table->pfnCreateImmediate = ZE_SIM_ENTRY(zeCommandListCreateImmediate, kShared, createList);
  table->pfnDestroy = ZE_SIM_ENTRY(zeCommandListDestroy, kOneThread | kReleases, destroy<List>);
#define ZE_SIM_APPEND(Name, function) \
  table->pfnAppend##Name = ZE_SIM_ENTRY(zeCommandListAppend##Name, kOneThread, function)
  ZE_SIM_APPEND(Barrier, appendBarrier);
  ZE_SIM_APPEND(WaitOnEvents, appendWait);
  ZE_SIM_APPEND(SignalEvent, appendSignal);
  ZE_SIM_APPEND(WriteGlobalTimestamp, appendTimestamp);
  ZE_SIM_APPEND(MemoryCopy, appendCopy);
  ZE_SIM_APPEND(MemoryFill, appendFill);
  ZE_SIM_APPEND(MemoryCopyRegion, appendRegion);
  ZE_SIM_APPEND(LaunchKernel, appendLaunch);
  return ZE_RESULT_SUCCESS;
}
