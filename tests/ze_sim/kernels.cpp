#include "ze_sim/kernels.h"

#include <algorithm>
#include <array>
#include <optional>

#include "ze_sim/modules.h"

namespace ze_sim {
namespace {

struct Argument {
  size_t bytes;
  std::string value;
  void* pointer = nullptr;
  void* allocation = nullptr;  // the handle of the one that it pointed into when it was set
};

struct Kernel : Object {
  static constexpr const char* kKind = "kernel";
  const Module& module() const { return static_cast<Module&>(*parent); }
  const EntryPoint& entry() const { return module().entryPoints.at(name); }
  uint32_t maxGroupSize() const {
    return std::min<uint64_t>(
        {facts.maxGroupSize, profile().maxGroupSize, profile().maxKernelGroupSize});
  }

  std::string name;
  KernelFacts facts;
  std::vector<std::optional<Argument>> arguments;
  std::array<uint32_t, 3> groupSize{};
  ze_kernel_indirect_access_flags_t indirectAccess = 0;
};

ze_result_t createKernel(ze_module_handle_t moduleHandle, const ze_kernel_desc_t* descriptor,
                         ze_kernel_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_KERNEL_DESC);
  Module& module = lookUp<Module>(moduleHandle);
  if (!module.entryPoints.contains(descriptor->pKernelName)) {
    return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  }
  Kernel& kernel = create<Kernel>(handle, &module);
  kernel.name = descriptor->pKernelName;
  kernel.arguments.resize(kernel.entry().parameters.size());
  const Unlocked unlocked;
  kernel.facts =
      askExecutor(Message(Request::Describe, module.program, kernel.name)).take<KernelFacts>();
  return ZE_RESULT_SUCCESS;
}

ze_result_t getProperties(ze_kernel_handle_t handle, ze_kernel_properties_t* properties) {
  requireType(properties, ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  const Kernel& kernel = lookUp<Kernel>(handle);
  const uint32_t required = kernel.entry().subgroupSize;
  const uint32_t width = required ? required : 16;
  *properties = {.stype = properties->stype,
                 .pNext = properties->pNext,
                 .numKernelArgs = static_cast<uint32_t>(kernel.arguments.size()),
                 .requiredSubgroupSize = required,
                 .maxSubgroupSize = width,
                 .maxNumSubgroups = kernel.maxGroupSize() / width,
                 .localMemSize = static_cast<uint32_t>(kernel.facts.sharedBytes),
                 .privateMemSize = static_cast<uint32_t>(kernel.facts.privateBytes)};
  return ZE_RESULT_SUCCESS;
}

ze_result_t setGroupSize(ze_kernel_handle_t handle, uint32_t x, uint32_t y, uint32_t z) {
  Kernel& kernel = lookUp<Kernel>(handle);
  const uint64_t size = uint64_t{x} * y * z;
  if (size == 0 || size > kernel.maxGroupSize())
    return ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  kernel.groupSize = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t setArgument(ze_kernel_handle_t handle, uint32_t index, size_t bytes,
                        const void* value) {
  Kernel& kernel = lookUp<Kernel>(handle);
  require(index < kernel.arguments.size(), kernel.name, " has no argument ", index);
  Argument argument{bytes};
  switch (kernel.entry().parameters[index]) {
    case ArgumentKind::Value:
      require(value, "argument ", index, " needs a value");
      argument.value.assign(static_cast<const char*>(value), bytes);
      break;
    case ArgumentKind::SharedMemory:
      require(!value && bytes > 0, "argument ", index, " needs a size, and no value");
      break;
    case ArgumentKind::Pointer:
      require(bytes == sizeof(void*), "argument ", index, " is a pointer");
      argument.value.resize(bytes);
      if (!value) break;
      std::memcpy(argument.value.data(), value, bytes);
      std::memcpy(&argument.pointer, value, bytes);
      if (const Allocation* target = allocationAt(argument.pointer))
        argument.allocation = target->handle;
      // Intel's driver 22.43 does this, even for a null pointer.
      if (!argument.allocation && !profile().takesAnyPointer)
        return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  }
  kernel.arguments[index] = std::move(argument);
  return ZE_RESULT_SUCCESS;
}

ze_result_t setIndirectAccess(ze_kernel_handle_t handle, ze_kernel_indirect_access_flags_t flags) {
  lookUp<Kernel>(handle).indirectAccess = flags;
  return ZE_RESULT_SUCCESS;
}

ze_result_t countResidentGroups(ze_kernel_handle_t handle, uint32_t* groups) {
  require(lookUp<Kernel>(handle).groupSize[0] != 0, "the kernel has no group size");
  *groups = profile().residentGroups;
  return ZE_RESULT_SUCCESS;
}

// Gives the allocations that the arguments point into.
std::vector<Allocation*> putArguments(const List& list, const Kernel& kernel, Message& request) {
  constexpr size_t kSharedStep = 1024;
  std::vector<Allocation*> allocations;
  size_t argumentBytes = 0;
  size_t sharedBytes = kernel.facts.sharedBytes;
  for (size_t index = 0; index < kernel.arguments.size(); ++index) {
    require(kernel.arguments[index].has_value(), "argument ", index, " was never set");
    const Argument& argument = *kernel.arguments[index];
    const ArgumentKind kind = kernel.entry().parameters[index];
    kind == ArgumentKind::SharedMemory ? request.put(argument.bytes) : request.put(argument.value);
    if (kind == ArgumentKind::SharedMemory)
      sharedBytes += (argument.bytes + kSharedStep - 1) / kSharedStep * kSharedStep;
    else
      argumentBytes += argument.bytes;
    if (argument.allocation) {
      require(findObject(argument.allocation), "the memory of argument ", index, " has been freed");
      checkedRange(*list.context, list.device, argument.pointer, 1);
      std::ranges::copy(withNeighbours(allocationAt(argument.pointer)),
                        std::back_inserter(allocations));
    }
  }
  require(argumentBytes <= profile().argumentBytes, kernel.name,
          " has too many bytes of arguments");
  require(sharedBytes <= kSharedBytesPerGroup, kernel.name, " needs too much shared memory");
  return allocations;
}

Outcome runOnExecutor(const Message& launch) {
  const Unlocked unlocked;
  return askExecutor(launch).take<Outcome>();
}

// A page fault loses the device. But hardware may well let a kernel touch a live allocation that
// was not made resident for it, so there the simulator objects.
void fault(Context& context, const void* address) {
  if (allocationAt(address)) {
    report("a kernel touched ", address,
           ", which is outside its arguments' allocations while it lacks an indirect-access flag, "
           "or is another device's");
  }
  if (!std::exchange(context.stopping, true))
    dprintf(STDERR_FILENO, "ze-sim: a kernel touched %p, so the device is lost\n", address);
}

}  // namespace

Command launchCommand(const List& list, ze_kernel_handle_t handle, const ze_group_count_t& groups) {
  const ExclusiveUse noSetterMeanwhile(handle);
  Kernel& kernel = lookUp<Kernel>(handle);
  const Module& module = kernel.module();
  require(kernel.context == list.context && module.device == list.device,
          "the kernel is for another device");
  const Grid grid{{groups.groupCountX, groups.groupCountY, groups.groupCountZ}, kernel.groupSize};
  require(std::ranges::count(grid.groups, 0) == 0 && grid.groupSize[0] != 0,
          "the grid is empty, or has no group size");

  Message request(Request::Launch, module.program, kernel.name, grid);
  std::vector<Allocation*> allocations = putArguments(list, kernel, request);
  Command command{.uses = {allocations.begin(), allocations.end()}};
  command.uses.push_back(&kernel);
  const auto flags = kernel.entry().makesPointers ? kernel.indirectAccess : 0;
  command.migratesAll = flags & ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
  command.run = [&module, request, allocations, flags]() mutable {
    std::ranges::copy(indirectlyReachable(*module.context, module.device, flags),
                      std::back_inserter(allocations));
    std::erase_if(allocations, [](const Allocation* one) { return !inArena(one->pages.start); });
    request.put(allocations.size());
    for (const Allocation* allocation : allocations) {
      if (allocation->bytes > UINT32_MAX && !module.hasWideOffsets) {
        report("a kernel that was built with 32-bit offsets can reach a buffer over 4 GB");
      }
      request.put(allocation->pages);
    }
    const Outcome outcome = runOnExecutor(request);
    if (outcome.hasFaulted) fault(*module.context, outcome.address);
  };
  return command;
}

ZE_SIM_TABLE(Kernel, ze_kernel_dditable_t) {
  ZE_SIM_ENTRY(Kernel, Create, kShared, createKernel);
  ZE_SIM_ENTRY(Kernel, Destroy, kOneThread | kReleases, destroy<Kernel>);
  ZE_SIM_ENTRY(Kernel, GetProperties, kShared, getProperties);
  ZE_SIM_ENTRY(Kernel, SetGroupSize, kOneThread, setGroupSize);
  ZE_SIM_ENTRY(Kernel, SetArgumentValue, kOneThread, setArgument);
  ZE_SIM_ENTRY(Kernel, SuggestMaxCooperativeGroupCount, kShared, countResidentGroups);
  ZE_SIM_ENTRY(Kernel, SetIndirectAccess, kOneThread, setIndirectAccess);
}

}  // namespace ze_sim
