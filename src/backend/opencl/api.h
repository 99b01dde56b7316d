// The OpenCL calls that the backend makes. They are looked up at run time, so nothing links OpenCL.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <source_location>
#include <string>
#include <type_traits>
#include <vector>

#include "support/error.h"

// What every platform has, and what only usable ones need have.
#define CHIP_OPENCL_QUERIES(X) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo)
#define CHIP_OPENCL_CALLS(X)                  \
  X(clGetExtensionFunctionAddressForPlatform) \
  X(clCreateSubDevices)                       \
  X(clCreateContext)                          \
  X(clRetainContext)                          \
  X(clGetContextInfo)                         \
  X(clReleaseContext)                         \
  X(clCreateCommandQueueWithProperties)       \
  X(clRetainCommandQueue)                     \
  X(clGetCommandQueueInfo)                    \
  X(clReleaseCommandQueue)                    \
  X(clCreateBuffer)                           \
  X(clReleaseMemObject)                       \
  X(clSVMAlloc)                               \
  X(clSVMFree)                                \
  X(clCreateProgramWithSource)                \
  X(clCreateProgramWithBinary)                \
  X(clCreateProgramWithIL)                    \
  X(clBuildProgram)                           \
  X(clGetProgramInfo)                         \
  X(clGetProgramBuildInfo)                    \
  X(clReleaseProgram)                         \
  X(clCreateKernel)                           \
  X(clReleaseKernel)                          \
  X(clGetKernelWorkGroupInfo)                 \
  X(clSetKernelArg)                           \
  X(clSetKernelArgSVMPointer)                 \
  X(clSetKernelExecInfo)                      \
  X(clCreateUserEvent)                        \
  X(clSetUserEventStatus)                     \
  X(clGetEventInfo)                           \
  X(clGetEventProfilingInfo)                  \
  X(clWaitForEvents)                          \
  X(clRetainEvent)                            \
  X(clReleaseEvent)                           \
  X(clEnqueueNDRangeKernel)                   \
  X(clEnqueueNativeKernel)                    \
  X(clEnqueueSVMMemcpy)                       \
  X(clEnqueueSVMMemFill)                      \
  X(clEnqueueCopyBuffer)                      \
  X(clEnqueueReadBuffer)                      \
  X(clEnqueueWriteBuffer)                     \
  X(clEnqueueFillBuffer)                      \
  X(clEnqueueMapBuffer)                       \
  X(clEnqueueUnmapMemObject)                  \
  X(clEnqueueMarkerWithWaitList)              \
  X(clEnqueueBarrierWithWaitList)             \
  X(clFlush)                                  \
  X(clFinish)

namespace chip::backend::opencl {

struct Api {
#define CHIP_MEMBER(name) decltype(&::name) name = nullptr;
  CHIP_OPENCL_QUERIES(CHIP_MEMBER)
  CHIP_OPENCL_CALLS(CHIP_MEMBER)
#undef CHIP_MEMBER
};

// Owns one reference to an OpenCL object; the deleter is the driver's clRelease call.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

std::string statusName(cl_int status);

[[noreturn]] void fail(cl_int status, const char* call, Failure failure,
                       std::source_location where);

// Running out of memory is always reported as such; any other error is `failure`.
inline void check(cl_int status, const char* call, Failure failure = Failure::Driver,
                  std::source_location where = std::source_location::current()) {
  if (status != CL_SUCCESS) fail(status, call, failure, where);
}

// The text that a clGet...Info call gives, or nothing if it fails.
template <class Query, class... Subjects>
std::string queryText(Query query, Subjects... subjects) {
  size_t size = 0;
  if (query(subjects..., 0, nullptr, &size) != CL_SUCCESS) return {};
  std::string text(size, '\0');
  if (query(subjects..., size, text.data(), nullptr) != CL_SUCCESS) return {};
  return text.c_str();
}

// The value that a clGet...Info call gives, or zero if it fails.
template <class T, class Query, class... Subjects>
T queryValue(Query query, Subjects... subjects) {
  T value{};
  return query(subjects..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

// The same for a list of values.
template <class T, class Query, class... Subjects>
std::vector<T> queryList(Query query, Subjects... subjects) {
  size_t size = 0;
  if (query(subjects..., 0, nullptr, &size) != CL_SUCCESS) return {};
  std::vector<T> values(size / sizeof(T));
  if (query(subjects..., size, values.data(), nullptr) != CL_SUCCESS) return {};
  return values;
}

}  // namespace chip::backend::opencl
