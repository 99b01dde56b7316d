// NVIDIA's SVM commits as much host memory as device memory, slowly, and allows a quarter of the
// card. Its plain buffers never move, so they serve instead: device memory at the address that a
// kernel reports, and host memory at the address of a mapping.
#include <utility>

#include "backend/opencl/memory.h"
#include "backend/opencl/nvidia_free_memory.h"
#include "backend/opencl/program.h"
#include "backend/pinned_pages.h"
#include "support/log.h"

namespace chip::backend::opencl {
namespace {

constexpr std::string_view kAddressKernel = R"(
.version 5.0
.target sm_60
.address_size 64
.entry report(.param .u64 .ptr .global .align 8 buffer, .param .u64 result) {
  .reg .b64 %address, %to;
  ld.param.u64 %address, [buffer];
  ld.param.u64 %to, [result];
  st.global.u64 [%to], %address;
  ret;
})";

class NvidiaMemory final : public Memory {
 public:
  using Memory::Memory;
  ~NvidiaMemory() override { release(reported_); }

  void* allocate(MemoryKind kind, size_t bytes) override {
    const std::lock_guard lock(driverMutex_);
    if (kind == MemoryKind::Device && usesSvm_) return allocateSvm(bytes);
    const Block block = kind == MemoryKind::Device ? makeDeviceBuffer(bytes + kSlack)
                                                   : mapNewBuffer(nullptr, bytes + kSlack);
    return track({block.start, bytes, block.buffer, block.isMapped});
  }

  void free(void* allocation) override {
    const std::lock_guard lock(driverMutex_);
    release(forget(allocation));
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
      check(api_.clEnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset,
                                     target.offset, bytes, 0, nullptr, event),
            "clEnqueueCopyBuffer");
    } else if (target.buffer) {
      check(api_.clEnqueueWriteBuffer(queue, target.buffer, CL_FALSE, target.offset, bytes, from, 0,
                                      nullptr, event),
            "clEnqueueWriteBuffer");
    } else if (source.buffer) {
      check(api_.clEnqueueReadBuffer(queue, source.buffer, CL_FALSE, source.offset, bytes, to, 0,
                                     nullptr, event),
            "clEnqueueReadBuffer");
    } else {
      Memory::copy(queue, to, from, bytes, event);
    }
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
    ++buffersMade_;
    // The launch is what commits the memory.
    constexpr size_t kOne = 1;
    cl_kernel kernel = addressKernel_.get();
    if (api_.clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
        api_.clSetKernelArg(kernel, 1, sizeof(void*), &reported_.start) == CL_SUCCESS &&
        api_.clEnqueueNDRangeKernel(queue_.get(), kernel, 1, nullptr, &kOne, &kOne, 0, nullptr,
                                    nullptr) == CL_SUCCESS &&
        api_.clFinish(queue_.get()) == CL_SUCCESS)
      return {*static_cast<void**>(reported_.start), bytes, buffer};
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

  Owned<cl_kernel> makeAddressKernel() const {
    cl_int status = CL_SUCCESS;
    const auto program = buildProgram(context_, ProgramForm::Binary, kAddressKernel);
    Owned<cl_kernel> kernel(api_.clCreateKernel(program.get(), "report", &status),
                            api_.clReleaseKernel);
    check(status, "clCreateKernel");
    return kernel;
  }

  // The driver can fail an allocation that races with another thread's allocation or free.
  std::mutex driverMutex_;
  bool usesSvm_ = false;
  size_t buffersMade_ = 0;
  const Api& api_ = context_.api();
  const Owned<cl_command_queue> queue_ = context_.makeQueue(Priority::Normal, false);
  // Built at once, as a build waits for the kernels that are running.
  const Owned<cl_kernel> addressKernel_ = makeAddressKernel();
  const Block reported_ = mapNewBuffer(nullptr, sizeof(void*));
  PinnedPages pinned_{std::bind_front(&NvidiaMemory::pinPages, this)};
};

}  // namespace

std::unique_ptr<Memory> makeNvidiaMemory(const Context& context) {
  return std::make_unique<NvidiaMemory>(context);
}

}  // namespace chip::backend::opencl
