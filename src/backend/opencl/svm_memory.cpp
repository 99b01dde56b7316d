// Coarse-grained SVM for the device, and fine-grained SVM for what the host shares.
#include "backend/opencl/memory.h"

namespace chip::backend::opencl {
namespace {

class SvmMemory final : public Memory {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind kind, size_t bytes) override {
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (kind != MemoryKind::Device) {
      flags |=
          CL_MEM_SVM_FINE_GRAIN_BUFFER | (context_.device().hasSvmAtomics ? CL_MEM_SVM_ATOMICS : 0);
    }
    return track(api_.clSVMAlloc(context_.get(), flags, bytes + kSlack, 0), bytes);
  }

  void free(void* allocation) override { api_.clSVMFree(context_.get(), forget(allocation).start); }

  void allowIndirectAccess(cl_kernel kernel, const KernelRequest&) override {
    const std::vector<const void*> blocks = starts();
    const cl_int status = api_.clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                                   blocks.size() * sizeof(void*),
                                                   blocks.empty() ? nullptr : blocks.data());
    // An empty list drops the one before, but older drivers refuse it.
    if (!blocks.empty()) check(status, "clSetKernelExecInfo");
  }

 private:
  const Api& api_ = context_.api();
};

}  // namespace

std::unique_ptr<Memory> makeSvmMemory(const Context& context) {
  return std::make_unique<SvmMemory>(context);
}

}  // namespace chip::backend::opencl
