// All that depends on the memory model: allocating, copying, and handing pointers to kernels.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "backend/opencl/context.h"
#include "support/spin_lock.h"

namespace chip::backend::opencl {

// Thread-safe. The defaults are SVM's calls, which also serve system memory.
class Memory {
 public:
  struct Block {
    void* start = nullptr;  // as the driver gave it
    size_t bytes = 0;
    cl_mem buffer = nullptr;  // if it is one
    bool isMapped = false;    // into the host's memory
    bool ownsPages = false;   // they came from mmap
  };

  explicit Memory(const Context& context);
  virtual ~Memory() = default;

  // Null if there is not enough.
  virtual void* allocate(MemoryKind kind, size_t bytes) = 0;
  virtual void free(void* allocation) = 0;

  // Whether kernels can use this address.
  bool isReachable(const void* address) const;
  // Whether fill() takes this range; if not, a kernel must do it.
  virtual bool canFill(const void* /*start*/, size_t /*bytes*/) const { return true; }

  virtual void copy(cl_command_queue queue, void* to, const void* from, size_t bytes,
                    cl_event* event);
  virtual void fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                    size_t bytes);
  virtual void hint(cl_command_queue, Hint, const void* /*start*/, size_t /*bytes*/) {}
  virtual cl_int setPointer(cl_kernel kernel, cl_uint index, const void* pointer);

  // A driver makes resident only the allocations that arguments point into. A pointer outside them
  // all, such as `array - 1`, must be passed as a number, with indirect access.
  bool needsIndirectAccess(const void* pointer) const {
    return readiesByArgument_ && pointer && !isReachable(pointer);
  }
  // To be held from allowIndirectAccess to the launch, so that no allocation that it listed is
  // freed.
  std::shared_lock<std::shared_mutex> holdAllocations() const {
    return listsAllocations_ ? std::shared_lock(listed_) : std::shared_lock<std::shared_mutex>();
  }
  // Lets the kernel reach every allocation that there is now.
  virtual void allowIndirectAccess(cl_kernel kernel, const KernelRequest& request) = 0;

  virtual std::shared_ptr<void> pinHostMemory(void* /*start*/, size_t /*bytes*/) { return nullptr; }

  // From now on, a running kernel may be waiting for a thread that allocates.
  virtual void expectWaitingKernels() {}

  // As Interop::useNativePointers.
  virtual void useNativePointers() {}

  virtual Sharing* sharing() { return nullptr; }
  virtual VirtualMemory* virtualMemory() { return nullptr; }

  // For memory that something else allocated; forget() also serves free().
  void add(void* start, size_t bytes);
  Block forget(void* allocation);

  // It changes whenever the driver's set of allocations does.
  uint64_t version() const { return version_; }

 protected:
  // Padding for each block. OpenCL aligns only to its largest type, so the start is rounded up.
  // What is left keeps a one-past-the-end pointer inside the block.
  static constexpr size_t kSlack = 256;

  // Records a new block of bytes + kSlack, unless it is null, and returns its aligned address.
  void* track(const Block& block);
  void* track(void* start, size_t bytes) { return track({start, bytes}); }
  std::vector<const void*> starts() const;
  Block blockAt(const void* address) const;

  const Context& context_;

 private:
  const bool readiesByArgument_;
  const bool listsAllocations_;
  mutable std::shared_mutex listed_;
  mutable SpinLock mutex_;
  std::map<const void*, Block> blocks_;  // by aligned address
  std::atomic<uint64_t> version_ = 0;
};

std::unique_ptr<Memory> makeSystemMemory(const Context& context);
std::unique_ptr<Memory> makeUsmMemory(const Context& context);
std::unique_ptr<Memory> makeSvmMemory(const Context& context);
std::unique_ptr<Memory> makeNvidiaMemory(const Context& context);

}  // namespace chip::backend::opencl
