#include "backend/level_zero/list_pool.h"

#include <algorithm>
#include <utility>

namespace chip::backend::level_zero {
namespace {

ze_command_queue_priority_t priorityOf(Priority priority) {
  if (priority == Priority::Normal) return ZE_COMMAND_QUEUE_PRIORITY_NORMAL;
  return priority == Priority::Low ? ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW
                                   : ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH;
}

}  // namespace

ze_command_queue_desc_t describeQueue(const Engines& engines, const Placement& placement) {
  return {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
          .ordinal = engines.ordinal,
          .index = placement.engineIndex % engines.count,
          .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
          .priority = priorityOf(placement.priority)};
}

ImmediateList ListPool::take(Engine engine, const Placement& placement,
                             std::optional<bool> migratesAll) {
  const ze_command_queue_desc_t queue = describe(engine, placement);
  std::unique_lock lock(mutex_);
  std::vector<ImmediateList>& idle = idleOn(queue);
  const auto found = std::find_if(idle.rbegin(), idle.rend(), [&](const ImmediateList& list) {
    return list.migratesAll == migratesAll.value_or(list.migratesAll);
  });
  if (found != idle.rend()) {
    ImmediateList list = std::move(*found);
    idle.erase(std::prev(found.base()));
    return list;
  }
  lock.unlock();
  ze_command_list_handle_t list = nullptr;
  CHIP_ZE(zeCommandListCreateImmediate, context_.handle, context_.device.handle, &queue, &list);
  return {decltype(ImmediateList::handle)(list), migratesAll.value_or(false)};
}

void ListPool::giveBack(Engine engine, const Placement& placement, ImmediateList& list) {
  if (!list.handle) return;
  const std::lock_guard lock(mutex_);
  idleOn(describe(engine, placement)).push_back(std::exchange(list, {}));
}

ze_command_queue_desc_t ListPool::describe(Engine engine, const Placement& placement) const {
  // Drivers have no copy engines of other priorities.
  if (engine == Engine::Copy)
    return describeQueue(*context_.device.copy, {Priority::Normal, placement.engineIndex});
  ze_command_queue_desc_t queue = describeQueue(context_.device.compute, placement);
  if (context_.device.hasInOrderLists()) queue.flags = kInOrderFlag;
  return queue;
}

std::vector<ImmediateList>& ListPool::idleOn(const ze_command_queue_desc_t& queue) {
  return idle_[{queue.ordinal, queue.index, queue.priority}];
}

}  // namespace chip::backend::level_zero
