// A module's variables on one device.
#pragma once

#include <map>
#include <string>

#include "code/description.h"
#include "core/memory/allocation.h"
#include "core/memory/exposed_memory.h"

namespace chip::core {

using Variables = std::map<std::string, AllocationPtr, std::less<>>;

// Allocates and initialises them, and lists them in the allocation table while it lives.
class ModuleState {
 public:
  // A managed variable lives elsewhere, and the state holds its address.
  ModuleState(Device& device, const code::StateLayout& layout, const Variables& managed);
  ~ModuleState();

  char* start() const { return start_; }
  // Null if there is none of that name.
  AllocationPtr variable(std::string_view name) const;

 private:
  Block block_;
  char* start_ = nullptr;
  Variables variables_;
  ExposedMemory exposed_;
};

}  // namespace chip::core
