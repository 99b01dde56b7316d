// Events and their pools.
#pragma once

#include <bitset>
#include <vector>

#include "ze_sim/objects.h"
#include "ze_sim/profile.h"

namespace ze_sim {

struct EventPool : Object {
  static constexpr const char* kKind = "event pool";
  bool hostVisible;
  std::bitset<kDeviceCount> devices;
  std::vector<bool> taken;
};

// An event or a fence.
struct Signal : Object {
  ze_event_scope_flags_t signalScope = ZE_EVENT_SCOPE_FLAG_HOST;
  bool signalled = false;
  const Object* signaller = nullptr;  // the ring of the command that signals it, until a reset
  std::condition_variable_any changed;
};

struct Event : Signal {
  static constexpr const char* kKind = "event";
  ~Event() override { pool().taken[index] = false; }
  EventPool& pool() const { return static_cast<EventPool&>(*parent); }

  // The immediate list that last signalled it, until the host has seen that.
  const void* list = nullptr;
  uint32_t index;
  // Intel's driver converts an event that an in-order list signals, unless any other list ever has.
  enum class Counter { Undecided, Based, Never } counter = Counter::Undecided;
};

}  // namespace ze_sim
