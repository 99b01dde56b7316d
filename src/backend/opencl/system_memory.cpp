// On a CPU with system SVM, memory comes straight from the operating system.
#include <sys/mman.h>

#include "backend/opencl/memory.h"

namespace chip::backend::opencl {
namespace {

class SystemMemory final : public Memory {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind, size_t bytes) override {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return nullptr;
    madvise(pages, bytes, MADV_HUGEPAGE);
    return track(pages, bytes);
  }

  void free(void* allocation) override { munmap(allocation, forget(allocation).bytes); }

  void allowIndirectAccess(cl_kernel) override {}
};

}  // namespace

std::unique_ptr<Memory> makeSystemMemory(const Context& context) {
  return std::make_unique<SystemMemory>(context);
}

}  // namespace chip::backend::opencl
