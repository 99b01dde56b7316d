#include "core/base/handles.h"

namespace chip::core {
namespace {

// Shared by all tables, so that a handle of one type is never valid as another.
std::atomic<uintptr_t> lastSerial = 0;

}  // namespace

HandleTable::Slot* HandleTable::slotAt(uint32_t index) const {
  Slot* chunk = chunks_[index / kChunkSlots];
  return chunk ? chunk + index % kChunkSlots : nullptr;
}

uint32_t HandleTable::takeIndex() {
  const std::lock_guard lock(mutex_);
  if (!freeIndices_.empty()) {
    const uint32_t index = freeIndices_.back();
    freeIndices_.pop_back();
    return index;
  }
  if (slotsUsed_ == 1 << kIndexBits) {
    refuse(hipErrorOutOfMemory,
           concat("there are ", slotsUsed_, " such objects, which is the limit"), LogLevel::Error);
  }
  if (slotsUsed_ % kChunkSlots == 0) chunks_[slotsUsed_ / kChunkSlots] = new Slot[kChunkSlots];
  return slotsUsed_++;
}

uintptr_t HandleTable::add(std::shared_ptr<void> object) {
  const uint32_t index = takeIndex();
  Slot& slot = *slotAt(index);
  const std::lock_guard lock(slot.mutex);
  slot.object = std::move(object);
  return slot.handle = ++lastSerial << kIndexBits | index;
}

HandleTable::Held HandleTable::hold(uintptr_t handle) {
  Slot* slot = slotAt(indexOf(handle));
  if (!slot) return {};
  return {std::unique_lock(slot->mutex), slot->handle == handle ? &slot->object : nullptr};
}

std::shared_ptr<void> HandleTable::find(uintptr_t handle) {
  const Held held = hold(handle);
  return held.object ? *held.object : nullptr;
}

std::shared_ptr<void> HandleTable::remove(uintptr_t handle) {
  Slot* slot = slotAt(indexOf(handle));
  if (!slot || !handle) return nullptr;
  std::unique_lock slotLock(slot->mutex);
  if (slot->handle != handle) return nullptr;
  slot->handle = 0;
  std::shared_ptr<void> object = std::move(slot->object);
  slotLock.unlock();
  const std::lock_guard lock(mutex_);
  freeIndices_.push_back(indexOf(handle));
  return object;
}

std::vector<uintptr_t> HandleTable::all() {
  std::vector<uintptr_t> handles;
  const std::lock_guard lock(mutex_);
  for (uint32_t index = 0; index < slotsUsed_; ++index) {
    Slot& slot = *slotAt(index);
    const std::lock_guard slotLock(slot.mutex);
    if (slot.handle) handles.push_back(slot.handle);
  }
  return handles;
}

}  // namespace chip::core
