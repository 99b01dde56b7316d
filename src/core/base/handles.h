// Handles are serial numbers, never addresses, so a stale or wild one is detected safely.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/immortal.h"
#include "core/base/refusal.h"
#include "support/spin_lock.h"

namespace chip::core {

// Thread-safe. Finding an object locks only its own slot.
class HandleTable {
 public:
  // The object stays in the table while the lock is held.
  struct Held {
    std::unique_lock<SpinLock> lock;
    const std::shared_ptr<void>* object = nullptr;
  };

  uintptr_t add(std::shared_ptr<void> object);
  // These give null for a handle that is not in the table.
  Held hold(uintptr_t handle);
  std::shared_ptr<void> find(uintptr_t handle);
  std::shared_ptr<void> remove(uintptr_t handle);
  std::vector<uintptr_t> all();

 private:
  struct Slot {
    SpinLock mutex;
    uintptr_t handle = 0;
    std::shared_ptr<void> object;
  };
  static constexpr uint32_t kIndexBits = 22;
  static constexpr uint32_t kChunkSlots = 1024;

  static uint32_t indexOf(uintptr_t handle) { return handle % (1 << kIndexBits); }
  Slot* slotAt(uint32_t index) const;
  uint32_t takeIndex();

  std::array<std::atomic<Slot*>, (1 << kIndexBits) / kChunkSlots> chunks_{};
  std::mutex mutex_;
  uint32_t slotsUsed_ = 0;
  std::vector<uint32_t> freeIndices_;
};

// The table of one type of object, and the error for a handle that is not in it.
template <class Object, class Handle, hipError_t kInvalid = hipErrorInvalidValue>
class Handles {
 public:
  static Handle add(std::shared_ptr<Object> object) {
    return reinterpret_cast<Handle>(table().add(std::move(object)));
  }
  // For an object that something else owns, and that removes its handle when it ends.
  static Handle addUnowned(Object& object) { return add({std::shared_ptr<void>(), &object}); }

  static std::shared_ptr<Object> find(const void* handle) {
    return std::static_pointer_cast<Object>(table().find(reinterpret_cast<uintptr_t>(handle)));
  }
  static std::shared_ptr<Object> get(const void* handle, hipError_t ifInvalid = kInvalid) {
    return checked(find(handle), ifInvalid);
  }

  // Cheaper than find(), but other look-ups of the handle wait until `action` returns. Gives what
  // that does, or false for a handle that is not in the table.
  template <class Action>
  static bool use(const void* handle, Action action) {
    const HandleTable::Held held = table().hold(reinterpret_cast<uintptr_t>(handle));
    return held.object && *held.object && action(*static_cast<Object*>(held.object->get()));
  }

  static std::shared_ptr<Object> forget(const void* handle) {
    return std::static_pointer_cast<Object>(table().remove(reinterpret_cast<uintptr_t>(handle)));
  }
  static std::shared_ptr<Object> remove(const void* handle) { return checked(forget(handle)); }

  template <class Predicate>
  static void removeIf(Predicate matches) {
    for (uintptr_t handle : table().all()) {
      const auto object = std::static_pointer_cast<Object>(table().find(handle));
      if (object && matches(*object)) table().remove(handle);
    }
  }

 private:
  struct Table : HandleTable {};
  static HandleTable& table() { return immortal<Table>(); }

  static std::shared_ptr<Object> checked(std::shared_ptr<Object> object,
                                         hipError_t code = kInvalid) {
    require(object, code);
    return object;
  }
};

}  // namespace chip::core
