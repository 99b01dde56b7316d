// Coarse-grained SVM for the device; fine-grained SVM or mapped buffers for what the host shares.
#include "backend/opencl/memory.h"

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
      if (device.quirks.mappedBuffersArePinned) return mapNewBuffer(bytes);
      flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER | (device.hasSvmAtomics ? CL_MEM_SVM_ATOMICS : 0);
    }
    return track(api_.clSVMAlloc(context_.get(), flags, bytes + kSlack, 0), bytes);
  }

  void free(void* allocation) override {
    const std::lock_guard lock(driverMutex_);
    const Block block = forget(allocation);
    if (!block.buffer) return api_.clSVMFree(context_.get(), block.start);
    api_.clEnqueueUnmapMemObject(mapQueue_.get(), block.buffer, block.start, 0, nullptr, nullptr);
    api_.clFinish(mapQueue_.get());
    api_.clReleaseMemObject(block.buffer);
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
  void* mapNewBuffer(size_t bytes) {
    cl_mem buffer = api_.clCreateBuffer(context_.get(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                        bytes + kSlack, nullptr, nullptr);
    if (!buffer) return nullptr;
    void* start =
        api_.clEnqueueMapBuffer(mapQueue_.get(), buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                bytes + kSlack, 0, nullptr, nullptr, nullptr);
    if (!start) api_.clReleaseMemObject(buffer);
    return track(start, bytes, buffer);
  }

  // NVIDIA's driver can fail an allocation that races with another thread's allocation or free.
  std::mutex driverMutex_;
  const Api& api_ = context_.api();
  const Owned<cl_command_queue> mapQueue_ = context_.makeQueue(Priority::Normal, false);
};

}  // namespace

std::unique_ptr<Memory> makeSvmMemory(const Context& context) {
  return std::make_unique<SvmMemory>(context);
}

}  // namespace chip::backend::opencl
