// NVIDIA's SVM commits as much host memory as device memory, slowly, and allows a quarter of the
// card. Its plain buffers never move, so they serve instead: device memory at the address that a
// kernel reports, and host memory at the address of a mapping.
#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "backend/opencl/memory.h"
#include "backend/opencl/nvidia_free_memory.h"
#include "backend/opencl/nvidia_kernels.h"
#include "backend/pinned_pages.h"
#include "support/log.h"

namespace chip::backend::opencl {
namespace {

// Up to here, the driver sends ordinary memory along with its commands in less time than it takes
// to launch the kernel of a fill.
constexpr size_t kShortRunBytes = 4096;

const std::byte* shortRunOf(std::byte value) {
  static struct {
    std::once_flag once;
    std::array<std::byte, kShortRunBytes> bytes;
  } runs[256];
  auto& run = runs[static_cast<size_t>(value)];
  std::call_once(run.once, [&] { run.bytes.fill(value); });
  return run.bytes.data();
}

constexpr size_t kHugePageBytes = size_t{2} << 20;

// A child process does not inherit them, as the parent's next write could then move a page.
char* mapHugePages(size_t bytes) {
  void* area = mmap(nullptr, bytes + kHugePageBytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) return nullptr;
  const size_t before = -reinterpret_cast<uintptr_t>(area) % kHugePageBytes;
  char* start = static_cast<char*>(area) + before;
  if (before != 0) munmap(area, before);
  munmap(start + bytes, kHugePageBytes - before);
  madvise(start, bytes, MADV_HUGEPAGE);
  madvise(start, bytes, MADV_DONTFORK);
  return start;
}

class NvidiaMemory final : public Memory {
 public:
  using Memory::Memory;
  ~NvidiaMemory() override { release(reported_); }

  void* allocate(MemoryKind kind, size_t bytes) override {
    const std::lock_guard lock(driverMutex_);
    if (kind == MemoryKind::Device && usesSvm_) return allocateSvm(bytes);
    const bool takesHugePages = bytes % kHugePageBytes == 0 && !expectsWaitingKernels_;
    Block block = kind == MemoryKind::Device ? makeDeviceBuffer(bytes + kSlack)
                  : takesHugePages           ? mapHugeBuffer(bytes)
                                             : mapNewBuffer(nullptr, bytes + kSlack);
    block.bytes = bytes;
    return track(block);
  }

  void free(void* allocation) override {
    const std::lock_guard lock(driverMutex_);
    const Block block = forget(allocation);
    release(block);
    if (block.ownsPages) munmap(block.start, block.bytes);
  }

  // The driver pins pages that are not its own only once all running kernels have ended.
  void expectWaitingKernels() override {
    const std::lock_guard lock(driverMutex_);
    expectsWaitingKernels_ = true;
  }

  std::shared_ptr<void> pinHostMemory(void* start, size_t bytes) override {
    return pinned_.pin(start, bytes);
  }

  // The driver takes each side for part of one buffer.
  void copy(cl_command_queue queue, void* to, const void* from, size_t bytes,
            cl_event* event) override {
    for (size_t done = 0, piece = 0; done < bytes; done += piece) {
      char* target = static_cast<char*>(to) + done;
      const char* source = static_cast<const char*>(from) + done;
      piece = pinned_.bytesInOneRun(target, pinned_.bytesInOneRun(source, bytes - done));
      copyPiece(queue, target, source, piece, done + piece == bytes ? event : nullptr);
    }
  }

  // The driver cannot fill a mapped buffer, and its fills fault far into a large one.
  bool canFill(const void* start, size_t bytes) const override {
    const Place place = placeOf(start);
    return place.buffer ? place.offset + bytes <= INT32_MAX : !blockAt(start).isMapped;
  }

  void fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
            size_t bytes) override {
    const Place place = placeOf(to);
    if (!place.buffer) return Memory::fill(queue, to, pattern, bytes);
    if (bytes <= kShortRunBytes && std::ranges::count(pattern, pattern[0]) == std::ssize(pattern))
      return write(queue, place, shortRunOf(pattern[0]), bytes, nullptr);
    check(api_.clEnqueueFillBuffer(queue, place.buffer, pattern.data(), pattern.size(),
                                   place.offset, bytes, 0, nullptr, nullptr),
          "clEnqueueFillBuffer");
  }

  // The driver's SVM calls take any other device address for the host's.
  void useNativePointers() override {
    const std::lock_guard lock(driverMutex_);
    constexpr size_t kForMarkers = 1;
    if (std::exchange(usesSvm_, true) || buffersMade_ <= kForMarkers) return;
    log(LogLevel::Warn,
        "the device memory that was allocated so far is not SVM, so OpenCL's calls cannot take it. "
        "Call chipDeviceGetNative before the first allocation");
  }

  void allowIndirectAccess(cl_kernel, const KernelRequest&) override {}

 private:
  struct Place {
    cl_mem buffer = nullptr;  // null unless it is a device buffer
    size_t offset = 0;
  };

  Place placeOf(const void* address) const {
    const Block block = blockAt(address);
    if (!block.buffer || block.isMapped) return {};
    return {block.buffer,
            size_t(static_cast<const char*>(address) - static_cast<char*>(block.start))};
  }

  void copyPiece(cl_command_queue queue, void* to, const void* from, size_t bytes,
                 cl_event* event) {
    const Place target = placeOf(to), source = placeOf(from);
    if (target.buffer && source.buffer) {
      if (!event && kernels_.tryToCopy(queue, to, from, bytes)) return;
      check(api_.clEnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset,
                                     target.offset, bytes, 0, nullptr, event),
            "clEnqueueCopyBuffer");
    } else if (target.buffer) {
      write(queue, target, from, bytes, event);
    } else if (source.buffer) {
      check(api_.clEnqueueReadBuffer(queue, source.buffer, CL_FALSE, source.offset, bytes, to, 0,
                                     nullptr, event),
            "clEnqueueReadBuffer");
    } else {
      Memory::copy(queue, to, from, bytes, event);
    }
  }

  void write(cl_command_queue queue, const Place& to, const void* from, size_t bytes,
             cl_event* event) {
    check(api_.clEnqueueWriteBuffer(queue, to.buffer, CL_FALSE, to.offset, bytes, from, 0, nullptr,
                                    event),
          "clEnqueueWriteBuffer");
  }

  // The driver would overcommit the card and the host.
  void* allocateSvm(size_t bytes) {
    constexpr size_t kWorthAsking = size_t{128} << 20;
    if (bytes >= kWorthAsking) {
      if (bytes > nvidiaFreeBytes(context_.device().info)) return nullptr;
      requireFreeHostMemory(bytes);
    }
    return track(api_.clSVMAlloc(context_.get(), CL_MEM_READ_WRITE, bytes + kSlack, 0), bytes);
  }

  // The start is null on failure, here and below.
  Block makeDeviceBuffer(size_t bytes) {
    cl_mem buffer = api_.clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
    if (!buffer) return {};
    // The driver's first write from ordinary memory takes 0.7 ms, which a memset should not pay.
    if (buffersMade_++ == 0)
      api_.clEnqueueWriteBuffer(queue_.get(), buffer, CL_FALSE, 0, 1, shortRunOf({}), 0, nullptr,
                                nullptr);
    auto* address = static_cast<void**>(reported_.start);
    if (kernels_.reportAddress(queue_.get(), buffer, address) == CL_SUCCESS &&
        api_.clFinish(queue_.get()) == CL_SUCCESS)
      return {*address, bytes, buffer};
    api_.clReleaseMemObject(buffer);
    return {};
  }

  // On the program's pages, if it is given any.
  Block mapNewBuffer(void* pages, size_t bytes) {
    const cl_mem_flags source = pages ? CL_MEM_USE_HOST_PTR : CL_MEM_ALLOC_HOST_PTR;
    cl_mem buffer =
        api_.clCreateBuffer(context_.get(), CL_MEM_READ_WRITE | source, bytes, pages, nullptr);
    if (!buffer) return {};
    // A map for reading would write the pages back, over what their other users have changed since.
    void* start =
        api_.clEnqueueMapBuffer(queue_.get(), buffer, CL_TRUE,
                                pages ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ | CL_MAP_WRITE,
                                0, bytes, 0, nullptr, nullptr, nullptr);
    if (!start) api_.clReleaseMemObject(buffer);
    return {start, bytes, buffer, /*isMapped=*/true};
  }

  // Huge pages are pinned, and given back, much faster than the driver's own.
  Block mapHugeBuffer(size_t bytes) {
    char* pages = mapHugePages(bytes);
    Block block = pages ? mapNewBuffer(pages, bytes) : Block{};
    block.ownsPages = true;
    if (pages && !block.start) munmap(pages, bytes);
    return block;
  }

  void release(const Block& block) {
    if (!block.start) return;
    if (!block.buffer) return api_.clSVMFree(context_.get(), block.start);
    if (block.isMapped) {
      api_.clEnqueueUnmapMemObject(queue_.get(), block.buffer, block.start, 0, nullptr, nullptr);
      api_.clFinish(queue_.get());
    }
    api_.clReleaseMemObject(block.buffer);
  }

  std::shared_ptr<void> pinPages(char* start, size_t bytes) {
    std::unique_lock lock(driverMutex_);
    const Block block = mapNewBuffer(start, bytes);
    lock.unlock();
    if (!block.start) return nullptr;
    return {start, [this, block](void*) {
              const std::lock_guard releasing(driverMutex_);
              release(block);
            }};
  }

  // The driver can fail an allocation that races with another thread's allocation or free.
  std::mutex driverMutex_;
  bool usesSvm_ = false;
  bool expectsWaitingKernels_ = false;
  size_t buffersMade_ = 0;
  const Api& api_ = context_.api();
  const Owned<cl_command_queue> queue_ = context_.makeQueue(Priority::Normal, false);
  NvidiaKernels kernels_{context_};
  const Block reported_ = mapNewBuffer(nullptr, sizeof(void*));
  PinnedPages pinned_{std::bind_front(&NvidiaMemory::pinPages, this)};
};

}  // namespace

std::unique_ptr<Memory> makeNvidiaMemory(const Context& context) {
  return std::make_unique<NvidiaMemory>(context);
}

}  // namespace chip::backend::opencl
