// On a CPU with system SVM, memory comes straight from the operating system.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "backend/opencl/cpu/kernel_signals.h"
#include "backend/opencl/memory.h"
#include "backend/opencl/system_pages.h"

namespace chip::backend::opencl {
namespace {

// Memory starts as a private mapping, because only that gets huge pages by default. Pages that are
// exported to other processes are remapped from a file, at the same addresses.
class SystemMemory final : public Memory, Sharing {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind, size_t bytes) override {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return nullptr;
    madvise(pages, bytes, MADV_HUGEPAGE);
    return track(pages, bytes);
  }

  void free(void* allocation) override {
    const std::lock_guard lock(backingsMutex_);
    backings_.erase(allocation);
    munmap(allocation, forget(allocation).bytes);
  }

  void allowIndirectAccess(cl_kernel, const KernelRequest&) override {}

  Sharing* sharing() override { return this; }
  VirtualMemory* virtualMemory() override { return &systemPages(); }

 private:
  // The file of an allocation, and which of its pages are there.
  struct BackingFile {
    std::shared_ptr<const Descriptor> file;
    std::vector<bool> holdsPage;
  };

  struct PageRange {
    Block block;
    size_t offset;
    size_t first;
    size_t end;
  };

  PageRange pagesOf(void* start, size_t bytes) const {
    const Block block = blockAt(start);
    const size_t offset = static_cast<char*>(start) - static_cast<char*>(block.start);
    return {block, offset, offset / pageBytes_, (offset + bytes - 1) / pageBytes_ + 1};
  }

  BackingFile& backingOf(const Block& block) {
    if (const auto known = backings_.find(block.start); known != backings_.end())
      return known->second;
    const size_t pages = (block.bytes - 1) / pageBytes_ + 1;
    auto file =
        std::make_shared<Descriptor>(Descriptor::memoryFile("hipMalloc", pages * pageBytes_));
    return backings_[block.start] = {std::move(file), std::vector<bool>(pages)};
  }

  void makeShareable(void* allocation) override {
    const std::lock_guard lock(backingsMutex_);
    const Block block = blockAt(allocation);
    BackingFile& backing = backingOf(block);
    backing.file->map(block.bytes, 0, allocation);
    backing.holdsPage.flip();
  }

  Place exportRange(void* start, size_t bytes) override {
    constexpr size_t kPagesAtOnce = 4096;  // so that little memory is ever held twice
    const std::lock_guard lock(backingsMutex_);
    const auto [block, offset, first, end] = pagesOf(start, bytes);
    BackingFile& backing = backingOf(block);
    const auto flags = backing.holdsPage.begin();
    for (auto run = flags + first; (run = std::find(run, flags + end, false)) != flags + end;) {
      const auto runEnd = std::find(run, flags + std::min(end, run - flags + kPagesAtOnce), true);
      move(*backing.file, static_cast<char*>(block.start), (run - flags) * pageBytes_,
           (runEnd - run) * pageBytes_);
      std::fill(run, runEnd, true);
    }
    return {{backing.file}, offset};
  }

  static void move(const Descriptor& file, char* allocation, size_t offset, size_t bytes) {
    cpu::replacePages(allocation + offset, bytes, [&] {
      void* view = file.map(bytes, offset);
      std::memcpy(view, allocation + offset, bytes);
      munmap(view, bytes);
      file.map(bytes, offset, allocation + offset);
    });
  }

  void* open(const ExportedAllocation& exported, size_t bytes) override {
    const size_t whole = factsOf(exported.file->get()).bytes;
    if (!exported.description.empty() || whole < bytes)
      throw Error(Failure::InvalidArgument, "the memory is of another kind of device");
    return track(exported.file->map(whole), whole);
  }

  void close(void* allocation) override { free(allocation); }

  const size_t pageBytes_ = sysconf(_SC_PAGESIZE);
  std::mutex backingsMutex_;
  std::map<void*, BackingFile> backings_;
};

}  // namespace

std::unique_ptr<Memory> makeSystemMemory(const Context& context) {
  return std::make_unique<SystemMemory>(context);
}

}  // namespace chip::backend::opencl
