#include "backend/opencl/nvidia_kernels.h"

#include "backend/opencl/program.h"

namespace chip::backend::opencl {
namespace {

// In PTX, since starting the driver's compiler for OpenCL C would add to every program's time.
constexpr std::string_view kSource = R"(
.version 5.0
.target sm_60
.address_size 64
.entry report(.param .u64 .ptr .global .align 8 buffer, .param .u64 result) {
  .reg .b64 %address, %to;
  ld.param.u64 %address, [buffer];
  ld.param.u64 %to, [result];
  st.global.u64 [%to], %address;
  ret;
}
.entry copy(.param .u64 to, .param .u64 from, .param .u64 bytes) {
  .reg .b32 %block, %width, %thread, %word;
  .reg .b64 %offset, %end, %address;
  .reg .pred %isPast;
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  mov.u32 %thread, %tid.x;
  mad.lo.u32 %thread, %block, %width, %thread;
  mul.wide.u32 %offset, %thread, 4;
  ld.param.u64 %end, [bytes];
  setp.ge.u64 %isPast, %offset, %end;
  @%isPast ret;
  ld.param.u64 %address, [from];
  add.u64 %address, %address, %offset;
  ld.global.u32 %word, [%address];
  ld.param.u64 %address, [to];
  add.u64 %address, %address, %offset;
  st.global.u32 [%address], %word;
  ret;
})";

}  // namespace

NvidiaKernels::NvidiaKernels(const Context& context)
    : api_(context.api()), program_(buildProgram(context, ProgramForm::Binary, kSource)) {}

cl_int NvidiaKernels::reportAddress(cl_command_queue queue, cl_mem buffer, void** result) {
  const std::lock_guard lock(report_.mutex);
  return launch(report_, queue, 1, 1, {&buffer, &result});
}

bool NvidiaKernels::tryToCopy(cl_command_queue queue, void* to, const void* from, size_t bytes) {
  constexpr size_t kMostBytes = 1 << 20, kWordBytes = 4, kThreads = 256;
  const uintptr_t bits =
      reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from) | bytes;
  if (bytes > kMostBytes || bits % kWordBytes != 0) return false;
  // Another thread's launch may be waiting for room in its queue.
  const std::unique_lock lock(copy_.mutex, std::try_to_lock);
  if (!lock) return false;
  const size_t blocks = (bytes / kWordBytes + kThreads - 1) / kThreads;
  check(launch(copy_, queue, blocks, kThreads, {&to, &from, &bytes}), "clEnqueueNDRangeKernel");
  return true;
}

NvidiaKernels::Helper NvidiaKernels::make(const char* name) const {
  cl_int status = CL_SUCCESS;
  Owned<cl_kernel> kernel(api_.clCreateKernel(program_.get(), name, &status), api_.clReleaseKernel);
  check(status, "clCreateKernel");
  return {std::move(kernel)};
}

cl_int NvidiaKernels::launch(Helper& helper, cl_command_queue queue, size_t blocks, size_t threads,
                             std::initializer_list<const void*> arguments) const {
  for (cl_uint index = 0; const void* argument : arguments) {
    if (const cl_int status =
            api_.clSetKernelArg(helper.kernel.get(), index++, sizeof(uint64_t), argument))
      return status;
  }
  const size_t items = blocks * threads;
  return api_.clEnqueueNDRangeKernel(queue, helper.kernel.get(), 1, nullptr, &items, &threads, 0,
                                     nullptr, nullptr);
}

}  // namespace chip::backend::opencl
