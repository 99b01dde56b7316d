// Command queues and their fences.
#include "ze_sim/lists.h"

namespace ze_sim {
namespace {

struct Queue : Ring {
  static constexpr const char* kKind = "command queue";
};

struct Fence : Signal {
  static constexpr const char* kKind = "fence";
};

ze_result_t createQueue(ze_context_handle_t context, ze_device_handle_t device,
                        const ze_command_queue_desc_t* descriptor,
                        ze_command_queue_handle_t* handle) {
  require(descriptor->flags == 0, "only an immediate list can be in order");
  placeOnEngine(create<Queue>(handle, &lookUp<Context>(context)), device, *descriptor);
  return ZE_RESULT_SUCCESS;
}

ze_result_t executeLists(ze_command_queue_handle_t handle, uint32_t count,
                         ze_command_list_handle_t* lists, ze_fence_handle_t fence) {
  Queue& queue = lookUp<Queue>(handle);
  // The lists are in use until this has run, which is after their last events.
  Command end{.followsAllEarlier = true};
  for (uint32_t index = 0; index < count; ++index) {
    List& list = lookUp<List>(lists[index]);
    execute(list, queue);
    end.uses.push_back(&list);
  }
  if (fence) {
    end.uses.push_back(end.signals = &lookUp<Fence>(fence));
    require(end.signals->parent == &queue, "the fence is of another queue");
  }
  submit(queue, std::move(end));
  return ZE_RESULT_SUCCESS;
}

ze_result_t createFence(ze_command_queue_handle_t queue, const ze_fence_desc_t* descriptor,
                        ze_fence_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_FENCE_DESC);
  create<Fence>(handle, &lookUp<Queue>(queue));
  return ZE_RESULT_SUCCESS;
}

ze_result_t resetFence(ze_fence_handle_t handle) { return resetOnHost(lookUp<Fence>(handle)); }

ze_result_t awaitFence(ze_fence_handle_t handle, uint64_t nanoseconds) {
  return awaitOnHost(lookUp<Fence>(handle), nanoseconds);
}

}  // namespace

ZE_SIM_TABLE(CommandQueue, ze_command_queue_dditable_t) {
  ZE_SIM_ENTRY(CommandQueue, Create, kShared, createQueue);
  ZE_SIM_ENTRY(CommandQueue, ExecuteCommandLists, kShared, executeLists);
  ZE_SIM_ENTRY(CommandQueue, Destroy, kOneThread | kReleases, destroy<Queue>);
}

ZE_SIM_TABLE(Fence, ze_fence_dditable_t) {
  ZE_SIM_ENTRY(Fence, Create, kShared, createFence);
  ZE_SIM_ENTRY(Fence, Reset, kShared, resetFence);
  ZE_SIM_ENTRY(Fence, HostSynchronize, kShared, awaitFence);
  ZE_SIM_ENTRY(Fence, Destroy, kOneThread | kReleases, destroy<Fence>);
}

}  // namespace ze_sim
