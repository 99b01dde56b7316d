// Intel's unified shared memory.
#include "backend/opencl/memory.h"
#include "backend/paging.h"
#include "support/fatal_signals.h"

namespace chip::backend::opencl {
namespace {

constexpr cl_mem_flags kAllowUnrestrictedSize = 1 << 23;

class UsmMemory final : public Memory {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind kind, size_t bytes) override {
    const auto onDevice =
        kind == MemoryKind::Device ? clDeviceMemAllocINTEL : clSharedMemAllocINTEL;
    const cl_mem_properties_intel unrestricted[] = {CL_MEM_FLAGS, kAllowUnrestrictedSize, 0};
    const size_t padded = bytes + kSlack;
    const auto* properties =
        padded > context_.device().plainAllocationBytes ? unrestricted : nullptr;
    const auto allocate = [&] {
      return kind == MemoryKind::Host
                 ? clHostMemAllocINTEL(context_.get(), properties, padded, 0, nullptr)
                 : onDevice(context_.get(), context_.device().id, properties, padded, 0, nullptr);
    };
    return track(allocatePaged(context_.device().info, kind, bytes, allocate), bytes);
  }

  void free(void* allocation) override {
    stopPaging(allocation);
    clMemFreeINTEL(context_.get(), forget(allocation).start);
  }

  void copy(cl_command_queue queue, void* to, const void* from, size_t bytes,
            cl_event* event) override {
    check(clEnqueueMemcpyINTEL(queue, CL_FALSE, to, from, bytes, 0, nullptr, event),
          "clEnqueueMemcpyINTEL");
  }

  void fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
            size_t bytes) override {
    check(clEnqueueMemFillINTEL(queue, to, pattern.data(), pattern.size(), bytes, 0, nullptr,
                                nullptr),
          "clEnqueueMemFillINTEL");
  }

  // The extension defines no advice.
  void hint(cl_command_queue queue, Hint hint, const void* start, size_t bytes) override {
    if (!context_.device().quirks.isIntelGpu) return;
    if (hint != Hint::PrefetchToDevice && hint != Hint::PrefetchToHost) return;
    check(context_.extension<clEnqueueMigrateMemINTEL_fn>("clEnqueueMigrateMemINTEL")(
              queue, start, bytes, hint == Hint::PrefetchToHost ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0,
              nullptr, nullptr),
          "clEnqueueMigrateMemINTEL");
  }

  cl_int setPointer(cl_kernel kernel, cl_uint index, const void* pointer) override {
    return clSetKernelArgMemPointerINTEL(kernel, index, pointer);
  }

  void allowIndirectAccess(cl_kernel kernel, const KernelRequest& request) override {
    for (cl_kernel_exec_info access : {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
                                       CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
                                       CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL}) {
      const cl_bool allowed =
          access != CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL || !request.sparesSharedMemory;
      check(context_.api().clSetKernelExecInfo(kernel, access, sizeof allowed, &allowed),
            "clSetKernelExecInfo");
    }
  }

 private:
#define CHIP_EXTENSION(name) const name##_fn name = context_.extension<name##_fn>(#name)
  CHIP_EXTENSION(clDeviceMemAllocINTEL);
  CHIP_EXTENSION(clSharedMemAllocINTEL);
  CHIP_EXTENSION(clHostMemAllocINTEL);
  CHIP_EXTENSION(clMemFreeINTEL);
  CHIP_EXTENSION(clEnqueueMemcpyINTEL);
  CHIP_EXTENSION(clEnqueueMemFillINTEL);
  CHIP_EXTENSION(clSetKernelArgMemPointerINTEL);
#undef CHIP_EXTENSION
};

}  // namespace

std::unique_ptr<Memory> makeUsmMemory(const Context& context) {
  return std::make_unique<UsmMemory>(context);
}

}  // namespace chip::backend::opencl
