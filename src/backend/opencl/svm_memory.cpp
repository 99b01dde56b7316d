// Coarse-grained SVM for the device; fine-grained SVM or mapped buffers for what the host shares.
#include "backend/opencl/memory.h"
#include "backend/pinned_pages.h"

namespace chip::backend::opencl {
namespace {

class SvmMemory final : public Memory {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind kind, size_t bytes) override {
    const std::lock_guard lock(driverMutex_);
    const Description& device = context_.device();
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (kind != MemoryKind::Device) {
      if (device.quirks.mappedBuffersArePinned) {
        const Block block = mapNewBuffer(nullptr, bytes + kSlack);
        return track(block.start, bytes, block.buffer);
      }
      flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER | (device.hasSvmAtomics ? CL_MEM_SVM_ATOMICS : 0);
    }
    return track(api_.clSVMAlloc(context_.get(), flags, bytes + kSlack, 0), bytes);
  }

  void free(void* allocation) override {
    const std::lock_guard lock(driverMutex_);
    const Block block = forget(allocation);
    if (!block.buffer) return api_.clSVMFree(context_.get(), block.start);
    releaseMapped(block);
  }

  std::shared_ptr<void> pinHostMemory(void* start, size_t bytes) override {
    return context_.device().quirks.mappedBuffersArePinned ? pinned_.pin(start, bytes) : nullptr;
  }

  // The driver takes each side for part of one buffer.
  void copy(cl_command_queue queue, void* to, const void* from, size_t bytes) override {
    for (size_t done = 0, piece = 0; done < bytes; done += piece) {
      char* target = static_cast<char*>(to) + done;
      const char* source = static_cast<const char*>(from) + done;
      piece = pinned_.bytesInOneRun(target, pinned_.bytesInOneRun(source, bytes - done));
      Memory::copy(queue, target, source, piece);
    }
  }

  void allowIndirectAccess(cl_kernel kernel) override {
    if (context_.device().quirks.svmIsAlwaysResident) return;
    const std::vector<const void*> blocks = starts();
    const cl_int status = api_.clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                                   blocks.size() * sizeof(void*),
                                                   blocks.empty() ? nullptr : blocks.data());
    // An empty list drops the one before, but older drivers refuse it.
    if (!blocks.empty()) check(status, "clSetKernelExecInfo");
  }

 private:
  // On the program's pages, if it is given any. The start is null on failure.
  Block mapNewBuffer(void* pages, size_t bytes) {
    const cl_mem_flags source = pages ? CL_MEM_USE_HOST_PTR : CL_MEM_ALLOC_HOST_PTR;
    cl_mem buffer =
        api_.clCreateBuffer(context_.get(), CL_MEM_READ_WRITE | source, bytes, pages, nullptr);
    if (!buffer) return {};
    // A map for reading would write the pages back, over what their other users have changed since.
    void* start =
        api_.clEnqueueMapBuffer(mapQueue_.get(), buffer, CL_TRUE,
                                pages ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ | CL_MAP_WRITE,
                                0, bytes, 0, nullptr, nullptr, nullptr);
    if (!start) api_.clReleaseMemObject(buffer);
    return {start, bytes, buffer};
  }

  void releaseMapped(const Block& block) {
    api_.clEnqueueUnmapMemObject(mapQueue_.get(), block.buffer, block.start, 0, nullptr, nullptr);
    api_.clFinish(mapQueue_.get());
    api_.clReleaseMemObject(block.buffer);
  }

  std::shared_ptr<void> pinPages(char* start, size_t bytes) {
    std::unique_lock lock(driverMutex_);
    const Block block = mapNewBuffer(start, bytes);
    lock.unlock();
    if (!block.start) return nullptr;
    return {start, [this, block](void*) {
              const std::lock_guard releasing(driverMutex_);
              releaseMapped(block);
            }};
  }

  // NVIDIA's driver can fail an allocation that races with another thread's allocation or free.
  std::mutex driverMutex_;
  const Api& api_ = context_.api();
  const Owned<cl_command_queue> mapQueue_ = context_.makeQueue(Priority::Normal, false);
  PinnedPages pinned_{std::bind_front(&SvmMemory::pinPages, this)};
};

}  // namespace

std::unique_ptr<Memory> makeSvmMemory(const Context& context) {
  return std::make_unique<SvmMemory>(context);
}

}  // namespace chip::backend::opencl
