// The interface between HIP's meaning (core) and a driver. It knows nothing of HIP.
//
// A backend supplies a Device, which is an Allocator (allocator.h) and a Compiler (kernel.h), and
// which makes Queues (queue.h). Interop (interop.h) gives the driver's own handles. Sharing and
// VirtualMemory (sharing.h) are optional. Every operation reports failure by throwing chip::Error,
// and destructors never throw. tests/contract checks both backends against these headers.
#pragma once

#include "backend/allocator.h"
#include "backend/device_info.h"
#include "backend/kernel.h"
#include "backend/queue.h"

namespace chip::backend {

class Interop;
class Sharing;
class VirtualMemory;

enum class Priority { Low, Normal, High };

// Thread-safe. It must outlive everything made from it.
class Device : public Allocator, public Compiler {
 public:
  virtual const DeviceInfo& info() const = 0;

  // Lets kernels use ordinary host memory in place, at its own address, while the result lives.
  // Ranges may share pages but not bytes. Null where the driver has no means, or none for that
  // range.
  virtual std::shared_ptr<void> pinHostMemory(void* /*start*/, size_t /*bytes*/) { return nullptr; }

  // Forgets a kernel's fault, where the driver can. Nothing is running.
  virtual void recover() {}

  // Whether this device's kernels and commands can use that kind of memory of another device as
  // if it were its own.
  virtual bool reaches(const Device& /*owner*/, MemoryKind) const { return false; }

  // Null where the driver has no means.
  virtual Sharing* sharing() = 0;
  virtual VirtualMemory* virtualMemory() = 0;
  virtual Interop& interop() = 0;

  virtual std::unique_ptr<Queue> makeQueue(Priority priority) = 0;
  virtual std::unique_ptr<Recording> startRecording() = 0;
};

}  // namespace chip::backend
