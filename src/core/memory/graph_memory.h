// The memory of a graph's allocation node. Its address is fixed when the node is made, and it
// lasts while a graph refers to it or the program has yet to free it.
#pragma once

#include <hip/hip_runtime_api.h>

#include "core/memory/allocation.h"

namespace chip::core {

// Thread-safe.
class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
 public:
  static std::shared_ptr<GraphMemory> make(Device& device, size_t bytes);
  ~GraphMemory();

  char* start() const { return allocation_->start; }

  bool isAllocated() const;
  void markAllocated();
  // Returns whether it was allocated.
  bool markFreed();

  static uint64_t statistic(const Device& device, hipGraphMemAttributeType which);
  static void resetPeak(const Device& device, hipGraphMemAttributeType which);

 private:
  void count(hipGraphMemAttributeType current, int sign) const;

  AllocationPtr allocation_;
  std::shared_ptr<GraphMemory> whileAllocated_;  // itself
};

}  // namespace chip::core
