#include "backend/opencl/system_pages.h"

#include <sys/mman.h>

namespace chip::backend::opencl {
namespace {

struct FilePages final : Pages {
  explicit FilePages(Descriptor descriptor) : descriptor(std::move(descriptor)) {}
  int file() const override { return descriptor.get(); }
  const Descriptor descriptor;
};

void* closedPages(void* start, size_t bytes, int placement) {
  void* pages =
      mmap(start, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
  if (pages == MAP_FAILED) failSystemCall("mmap");
  return pages;
}

class SystemPages final : public VirtualMemory {
 public:
  size_t granularity() const override { return size_t{64} << 10; }

  void* reserve(size_t bytes, void* hint) override { return closedPages(hint, bytes, 0); }
  void unreserve(void* start, size_t bytes) override { munmap(start, bytes); }

  std::unique_ptr<Pages> create(size_t bytes) override {
    return std::make_unique<FilePages>(Descriptor::memoryFile("hipMemCreate", bytes));
  }

  bool usesFiles() const override { return true; }

  std::unique_ptr<Pages> import(int file) override {
    return std::make_unique<FilePages>(Descriptor::copyOf(file));
  }

  bool takesAddressesOf(const VirtualMemory& other) const override { return &other == this; }

  void map(void* start, size_t bytes, Pages& pages, size_t offset) override {
    static_cast<FilePages&>(pages).descriptor.map(bytes, offset, start);
  }

  void unmap(void* start, size_t bytes) override { closedPages(start, bytes, MAP_FIXED); }
};

}  // namespace

VirtualMemory& systemPages() {
  static auto* const pages = new SystemPages;
  return *pages;
}

}  // namespace chip::backend::opencl
