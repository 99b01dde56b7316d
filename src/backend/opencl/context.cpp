#include "backend/opencl/context.h"

#include <algorithm>

#include "support/text.h"

namespace chip::backend::opencl {

Context::Context(Description description, cl_context adopted)
    : description_(std::move(description)), context_(nullptr, api().clReleaseContext) {
  if (adopted) {
    const auto devices =
        queryList<cl_device_id>(api().clGetContextInfo, adopted, CL_CONTEXT_DEVICES);
    if (!std::ranges::count(devices, description_.id))
      throw Error(Failure::InvalidArgument, "the context does not have the device");
    check(api().clRetainContext(adopted), "clRetainContext");
    context_.reset(adopted);
    return;
  }
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(description_.platform.id), 0};
  cl_int status = CL_SUCCESS;
  context_.reset(api().clCreateContext(properties, 1, &description_.id, nullptr, nullptr, &status));
  check(status, "clCreateContext");
}

Owned<cl_command_queue> Context::makeQueue(Priority priority, bool profiling) const {
  if (priority == Priority::Normal && !profiling) {
    const std::lock_guard lock(sparesMutex_);
    if (!spareQueues_.empty()) {
      Owned<cl_command_queue> spare = std::move(spareQueues_.back());
      spareQueues_.pop_back();
      return spare;
    }
  }
  std::vector<cl_queue_properties> properties;
  if (profiling) properties = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  if (description_.hasPriorities && priority != Priority::Normal) {
    properties.push_back(CL_QUEUE_PRIORITY_KHR);
    properties.push_back(priority == Priority::High ? CL_QUEUE_PRIORITY_HIGH_KHR
                                                    : CL_QUEUE_PRIORITY_LOW_KHR);
  }
  properties.push_back(0);
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> queue(
      api().clCreateCommandQueueWithProperties(get(), description_.id, properties.data(), &status),
      api().clReleaseCommandQueue);
  check(status, "clCreateCommandQueueWithProperties");
  return queue;
}

void Context::recycle(Owned<cl_command_queue> queue) const {
  constexpr size_t kMostSpares = 256;
  const std::lock_guard lock(sparesMutex_);
  if (spareQueues_.size() < kMostSpares) spareQueues_.push_back(std::move(queue));
}

void* Context::addressOfExtension(const char* name) const {
  void* call = api().clGetExtensionFunctionAddressForPlatform(description_.platform.id, name);
  if (!call) throw Error(Failure::Driver, concat("the driver lacks ", name));
  return call;
}

}  // namespace chip::backend::opencl
