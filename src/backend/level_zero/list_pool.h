// Immediate command lists, which streams hold only while they have work.
//
// A launch costs far more when the engine's last came from another list. So streams that take turns
// pass one list between them, and only those that overlap have one each. No list is destroyed
// before its device: Intel's driver writes to it when an event that it signalled is reset.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "backend/backend.h"
#include "backend/level_zero/device_context.h"

namespace chip::backend::level_zero {

enum class Engine { Compute, Copy };

struct Placement {
  Priority priority;
  uint32_t engineIndex;                        // round-robin within the engine group
  ze_command_list_handle_t adopted = nullptr;  // the program's list, in place of one of ours
};

struct ImmediateList {
  Owned<ze_command_list_handle_t, &Functions::zeCommandListDestroy> handle;
  // Once a kernel in it has had indirect access to Shared memory, each of its later commands makes
  // the driver migrate all of that to the device.
  bool migratesAll = false;
};

ze_command_queue_desc_t describeQueue(const Engines& engines, const Placement& placement);

// The idle lists of one device. Thread-safe.
class ListPool {
 public:
  explicit ListPool(const DeviceContext& context) : context_(context) {}

  // The last that was given back, or a new one. It has that `migratesAll`, if one is given.
  ImmediateList take(Engine engine, const Placement& placement,
                     std::optional<bool> migratesAll = std::nullopt);
  // Leaves `list` empty, which it may already be.
  void giveBack(Engine engine, const Placement& placement, ImmediateList& list);

 private:
  using Key = std::tuple<uint32_t, uint32_t, ze_command_queue_priority_t>;  // ordinal and index

  ze_command_queue_desc_t describe(Engine engine, const Placement& placement) const;
  std::vector<ImmediateList>& idleOn(const ze_command_queue_desc_t& queue);

  const DeviceContext& context_;
  std::mutex mutex_;
  std::map<Key, std::vector<ImmediateList>> idle_;
};

}  // namespace chip::backend::level_zero
