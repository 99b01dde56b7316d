// Puts markers in queues, each as the command that does that job on this driver.
#pragma once

#include "backend/opencl/events.h"
#include "backend/opencl/memory.h"

namespace chip::backend::opencl {

// Thread-safe.
class Markers {
 public:
  Markers(const Context& context, Memory& memory);

  // It is an EventMarker. A timed marker needs a queue with profiling.
  std::shared_ptr<Marker> add(cl_command_queue queue, bool timed) const;

 private:
  struct Free {
    Memory* memory;
    void operator()(void* word) const { memory->free(word); }
  };
  using Word = std::unique_ptr<void, Free>;

  Word wordToCopy(Memory& memory, MemoryKind kind) const;
  cl_event enqueue(cl_command_queue queue, bool timed) const;

  const Context& context_;
  Memory& memory_;
  const Quirks& quirks_ = context_.device().quirks;
  const Word from_;
  const Word to_;
};

}  // namespace chip::backend::opencl
