// The commands that can be appended to a list.
#include <bit>

#include "ze_sim/devices.h"
#include "ze_sim/kernels.h"
#include "ze_sim/lists.h"

namespace ze_sim {
namespace {

// Gives the address at which the engine reaches the range.
std::byte* use(const List& list, Command& command, const void* start, size_t bytes) {
  Allocation* allocation = checkedRange(*list.context, list.device, start, bytes);
  require(allocation || !profile().claimsPageableMemory,
          "the card would copy pageable memory by page faults");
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
  require(patternBytes != 2 || (reinterpret_cast<uintptr_t>(to) % 4 == 0 && bytes > 2),
          "Intel's driver 22.43 would store this pattern as words, and they do not fit");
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

ze_result_t appendCooperativeLaunch(ze_command_list_handle_t handle, ze_kernel_handle_t kernel,
                                    const ze_group_count_t* groups, auto... events) {
  require(uint64_t{groups->groupCountX} * groups->groupCountY * groups->groupCountZ <=
              profile().residentGroups,
          "so many groups are not resident together");
  return appendLaunch(handle, kernel, groups, events...);
}

ze_result_t appendPrefetch(ze_command_list_handle_t handle, const void* start, size_t bytes) {
  const List& list = lookUp<List>(handle);
  const Allocation* allocation = checkedRange(*list.context, list.device, start, bytes);
  require(allocation && allocation->type == ZE_MEMORY_TYPE_SHARED, "the memory is not shared");
  return ZE_RESULT_SUCCESS;
}

ze_result_t appendAdvice(ze_command_list_handle_t handle, ze_device_handle_t, const void* start,
                         size_t bytes, ze_memory_advice_t advice) {
  require(advice != ZE_MEMORY_ADVICE_SET_READ_MOSTLY,
          "with a preferred location, the host would read stale data");
  return appendPrefetch(handle, start, bytes);
}

}  // namespace

void addAppendEntries(ze_command_list_dditable_t* table) {
  ZE_SIM_ENTRY(CommandList, AppendBarrier, kOneThread, appendBarrier);
  ZE_SIM_ENTRY(CommandList, AppendWriteGlobalTimestamp, kOneThread, appendTimestamp);
  ZE_SIM_ENTRY(CommandList, AppendMemoryCopy, kOneThread, appendCopy);
  ZE_SIM_ENTRY(CommandList, AppendMemoryFill, kOneThread, appendFill);
  ZE_SIM_ENTRY(CommandList, AppendMemoryCopyRegion, kOneThread, appendRegion);
  ZE_SIM_ENTRY(CommandList, AppendLaunchKernel, kOneThread, appendLaunch);
  ZE_SIM_ENTRY(CommandList, AppendLaunchCooperativeKernel, kOneThread, appendCooperativeLaunch);
  ZE_SIM_ENTRY(CommandList, AppendMemoryPrefetch, kOneThread, appendPrefetch);
  ZE_SIM_ENTRY(CommandList, AppendMemAdvise, kOneThread, appendAdvice);
}

}  // namespace ze_sim
