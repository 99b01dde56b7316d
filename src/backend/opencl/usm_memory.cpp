// Intel's unified shared memory.
#include "backend/opencl/memory.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

class UsmMemory final : public Memory {
 public:
  using Memory::Memory;

  void* allocate(MemoryKind kind, size_t bytes) override {
    const auto onDevice =
        kind == MemoryKind::Device ? clDeviceMemAllocINTEL : clSharedMemAllocINTEL;
    return track(
        kind == MemoryKind::Host
            ? clHostMemAllocINTEL(context_.get(), nullptr, bytes + kSlack, 0, nullptr)
            : onDevice(context_.get(), context_.device().id, nullptr, bytes + kSlack, 0, nullptr),
        bytes);
  }

  void free(void* allocation) override { clMemFreeINTEL(context_.get(), forget(allocation).start); }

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

  cl_int setPointer(cl_kernel kernel, cl_uint index, const void* pointer) override {
    return clSetKernelArgMemPointerINTEL(kernel, index, pointer);
  }

  void allowIndirectAccess(cl_kernel kernel) override {
    for (cl_kernel_exec_info access : {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
                                       CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
                                       CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL}) {
      const cl_bool allowed = CL_TRUE;
      check(context_.api().clSetKernelExecInfo(kernel, access, sizeof allowed, &allowed),
            "clSetKernelExecInfo");
    }
  }

 private:
  void* lookUp(const char* name) const {
    void* call = context_.api().clGetExtensionFunctionAddressForPlatform(
        context_.device().platform.id, name);
    if (!call) throw Error(Failure::Driver, concat("the driver offers USM but has no ", name));
    return call;
  }

#define CHIP_EXTENSION(name) const name##_fn name = reinterpret_cast<name##_fn>(lookUp(#name))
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
