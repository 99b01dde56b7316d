// Adds a HIP kernel to an OpenCL program: HIP adopts the program's context, queue and memory.
// Build: hipcc with_opencl.hip -lOpenCL
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <hip/chip_native.h>

#include <numeric>

#include "../sample.h"

__global__ void triple(unsigned* values) { values[blockIdx.x * blockDim.x + threadIdx.x] *= 3; }

const char* source = "kernel void increment(global uint* values) { ++values[get_global_id(0)]; }";

void check(cl_int status, int line = __builtin_LINE()) {
  if (status == CL_SUCCESS) return;
  std::fprintf(stderr, "line %d: OpenCL error %d\n", line, status);
  std::exit(EXIT_FAILURE);
}

// Makes a context on each OpenCL device in turn, until HIP has that device too.
chipNativeDevice shareDevice() {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && i < 16; ++i) {
    cl_device_id device = nullptr;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, nullptr)) continue;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const chipNativeDevice native{chipNativeApiOpenCL, platforms[i], device, context};
    int ordinal = 0;
    if (chipDeviceAdoptNative(&ordinal, &native) == hipSuccess) {
      CHECK(hipSetDevice(ordinal));
      return native;
    }
    clReleaseContext(context);
  }
  std::puts("HIP uses no OpenCL device here; try CHIP_BE=opencl");
  std::exit(4);
}

int main() {
  const chipNativeDevice native = shareDevice();
  printDevice();
  const auto device = static_cast<cl_device_id>(native.device);
  const auto context = static_cast<cl_context>(native.context);
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "increment", nullptr);

  const size_t count = 1 << 18, bytes = count * sizeof(unsigned);
  auto* values = static_cast<unsigned*>(clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0));
  CHECK(chipMemRegisterNative(values, bytes, hipMemoryTypeDevice));
  check(clSetKernelArgSVMPointer(kernel, 0, values));
  std::vector<unsigned> want(count), got(count);
  std::iota(want.begin(), want.end(), 0);

  // One queue that both use: commands run in the order of the calls.
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  hipStream_t stream;
  CHECK(chipStreamCreateFromNative(&stream, queue, hipStreamNonBlocking));
  CHECK(hipMemcpyAsync(values, want.data(), bytes, hipMemcpyHostToDevice, stream));
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr));
  triple<<<blocksFor(count, 256), 256, 0, stream>>>(values);

  // A queue that HIP does not know: events order it with the stream, both ways.
  cl_command_queue other = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  hipEvent_t tripled, incremented;
  cl_event nativeTripled, nativeIncremented;
  CHECK(hipEventCreate(&tripled));
  CHECK(hipEventRecord(tripled, stream));
  CHECK(chipEventGetNative(reinterpret_cast<void**>(&nativeTripled), tripled));
  check(clEnqueueNDRangeKernel(other, kernel, 1, nullptr, &count, nullptr, 1, &nativeTripled,
                               &nativeIncremented));
  CHECK(chipEventCreateFromNative(&incremented, nativeIncremented));
  CHECK(hipStreamWaitEvent(stream, incremented));
  triple<<<blocksFor(count, 256), 256, 0, stream>>>(values);

  check(clEnqueueSVMMemcpy(queue, CL_FALSE, got.data(), values, bytes, 0, nullptr, nullptr));
  CHECK(hipStreamSynchronize(stream));  // which waits for OpenCL's copy too
  for (unsigned& value : want) value = ((value + 1) * 3 + 1) * 3;

  for (hipEvent_t event : {tripled, incremented}) CHECK(hipEventDestroy(event));
  CHECK(hipStreamDestroy(stream));
  CHECK(chipMemUnregisterNative(values));
  clSVMFree(context, values);
  clReleaseEvent(nativeIncremented);
  for (cl_command_queue made : {queue, other}) clReleaseCommandQueue(made);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseContext(context);
  return verdict("HIP with OpenCL", got, want);
}
