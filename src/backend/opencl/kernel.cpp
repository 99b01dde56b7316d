#include "backend/opencl/kernel.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "backend/opencl/nvidia_registers.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

using code::Passing;

// Intel's calls for cooperative kernels, which Khronos's headers lack.
constexpr cl_kernel_exec_info kKernelType = 0x1000C;
constexpr cl_uint kConcurrentType = 0x1000E;
using CountConcurrentGroups = cl_int (*)(cl_command_queue, cl_kernel, cl_uint dimensions,
                                         const size_t* offset, const size_t* local, size_t* count);
using EnqueueGroups = cl_int (*)(cl_command_queue, cl_kernel, cl_uint dimensions,
                                 const size_t* offset, const size_t* groups, const size_t* local,
                                 cl_uint waitCount, const cl_event* waits, cl_event*);

// The bytes that stand for a parameter: for shared memory, its size.
size_t valueBytes(const code::Parameter& parameter) {
  if (parameter.passing == Passing::Value) return parameter.size;
  return parameter.passing == Passing::Pointer ? sizeof(void*) : sizeof(uint32_t);
}

}  // namespace

OpenClKernel::OpenClKernel(const Context& context, Memory& memory, Owned<cl_program> program,
                           KernelRequest request, uint32_t registers)
    : context_(context),
      memory_(memory),
      program_(std::move(program)),
      request_(std::move(request)) {
  create(instances_[0]);
  const Description& device = context.device();
  const auto ask = [&](cl_kernel_work_group_info what) {
    uint64_t value = 0;
    check(context.api().clGetKernelWorkGroupInfo(instances_[0].kernel.get(), device.id, what,
                                                 sizeof value, &value, nullptr),
          "clGetKernelWorkGroupInfo");
    return value;
  };
  info_.maxBlockThreads = device.quirks.understatesBlockLimit ? device.info.maxBlockThreads
                                                              : ask(CL_KERNEL_WORK_GROUP_SIZE);
  info_.registers = registers;
  info_.sharedBytes = ask(CL_KERNEL_LOCAL_MEM_SIZE);
  info_.privateBytes = ask(CL_KERNEL_PRIVATE_MEM_SIZE);
  const auto& parameters = request_.signature.parameters;
  if (device.quirks.sharedBytesWithParameter && !parameters.empty() &&
      parameters.back().passing == Passing::SharedMemory) {
    const uint64_t limit = device.quirks.sharedBytesWithParameter;
    info_.sharedParameterLimit = limit - std::min(limit, info_.sharedBytes);
  }
}

std::string OpenClKernel::binary() const {
  return withRegisters(binaryOf(context_, program_.get()), info_.registers);
}

uint32_t OpenClKernel::residentBlocks(const Launch& launch) {
  Instance instance;
  create(instance);
  // The driver wants every argument set, and these are still zeros.
  for (cl_uint index = 0; const code::Parameter& parameter : request_.signature.parameters) {
    const bool isShared = parameter.passing == Passing::SharedMemory;
    const void* zeros = instance.arguments.data();
    setArgument(instance, index++, isShared ? &launch.dynamicSharedBytes : zeros);
  }
  constexpr const char* kCall = "clGetKernelMaxConcurrentWorkGroupCountINTEL";
  Owned<cl_command_queue> queue = context_.makeQueue(Priority::Normal, false);
  const size_t offset[3] = {};
  size_t blocks = 0;
  check(context_.extension<CountConcurrentGroups>(kCall)(queue.get(), instance.kernel.get(), 3,
                                                         offset, Range(launch).local, &blocks),
        kCall);
  context_.recycle(std::move(queue));
  return blocks;
}

bool OpenClKernel::needsConcurrentDispatch() const {
  return request_.isCooperative && context_.device().quirks.isIntelGpu;
}

void OpenClKernel::create(Instance& instance) const {
  const Api& api = context_.api();
  cl_int status = CL_SUCCESS;
  instance.kernel = {api.clCreateKernel(program_.get(), request_.entryPoint.c_str(), &status),
                     api.clReleaseKernel};
  check(status, "clCreateKernel", Failure::BuildFailed);
  if (needsConcurrentDispatch()) {
    check(api.clSetKernelExecInfo(instance.kernel.get(), kKernelType, sizeof kConcurrentType,
                                  &kConcurrentType),
          "clSetKernelExecInfo");
  }
  size_t bytes = 0;
  for (const code::Parameter& parameter : request_.signature.parameters)
    bytes += valueBytes(parameter);
  instance.arguments.resize(bytes);
}

void OpenClKernel::setArgument(Instance& instance, cl_uint index, const void* value) const {
  cl_kernel kernel = instance.kernel.get();
  const code::Parameter& parameter = request_.signature.parameters[index];
  const auto set = context_.api().clSetKernelArg;
  if (parameter.passing == Passing::Value) {
    check(set(kernel, index, parameter.size, value), "clSetKernelArg");
  } else if (parameter.passing == Passing::SharedMemory) {
    // OpenCL refuses a size of zero.
    const uint32_t bytes = std::max(*static_cast<const uint32_t*>(value), 1u);
    check(set(kernel, index, bytes, nullptr), "clSetKernelArg", Failure::OutOfResources);
  } else {
    const void* pointer = nullptr;
    std::memcpy(&pointer, value, sizeof pointer);
    if (memory_.needsIndirectAccess(pointer)) throw PointerRefused();
    const cl_int status = memory_.setPointer(kernel, index, pointer);
    if (status == CL_SUCCESS) return;
    throw Error(Failure::Driver, concat("the driver refused ", pointer, " as argument ", index + 1,
                                        " (", statusName(status), "): is it device memory?"));
  }
}

void OpenClKernel::setArguments(Instance& instance, const Launch& launch) const {
  // A driver may tie a pointer to its allocation, and a new allocation may reuse the address.
  const uint64_t version = memory_.version();
  const bool areSet =
      std::exchange(instance.argumentsAreSet, false) && instance.memoryVersion == version;
  std::byte* previous = instance.arguments.data();
  cl_uint index = 0;
  for (const code::Parameter& parameter : request_.signature.parameters) {
    const bool isShared = parameter.passing == Passing::SharedMemory;
    const void* value = isShared ? &launch.dynamicSharedBytes : launch.values[index];
    const size_t bytes = valueBytes(parameter);
    if (!areSet || std::memcmp(previous, value, bytes) != 0) {
      setArgument(instance, index, value);
      std::memcpy(previous, value, bytes);
    }
    previous += bytes;
    ++index;
  }
  if (!areSet && request_.usesIndirectPointers)
    memory_.allowIndirectAccess(instance.kernel.get(), request_);
  instance.argumentsAreSet = true;
  instance.memoryVersion = version;
}

void OpenClKernel::setArgumentsAgain(Instance& instance) const {
  const uint64_t version = memory_.version();
  const std::byte* value = instance.arguments.data();
  for (cl_uint index = 0; const code::Parameter& parameter : request_.signature.parameters) {
    if (parameter.passing == Passing::Pointer) setArgument(instance, index, value);
    value += valueBytes(parameter);
    ++index;
  }
  if (request_.usesIndirectPointers) memory_.allowIndirectAccess(instance.kernel.get(), request_);
  instance.memoryVersion = version;
}

OpenClKernel::Range::Range(const Launch& launch) {
  for (int axis = 0; axis < 3; ++axis) {
    local[axis] = launch.blockThreads[axis];
    global[axis] = local[axis] * launch.blocks[axis];
    if (global[axis] > 1) dimensions = axis + 1;
  }
}

cl_int OpenClKernel::dispatch(cl_command_queue queue, cl_kernel kernel, const Range& range,
                              cl_event* event) const {
  if (!needsConcurrentDispatch()) {
    return context_.api().clEnqueueNDRangeKernel(queue, kernel, range.dimensions, nullptr,
                                                 range.global, range.local, 0, nullptr, event);
  }
  size_t blocks[3];
  for (int axis = 0; axis < 3; ++axis) blocks[axis] = range.global[axis] / range.local[axis];
  return context_.extension<EnqueueGroups>("clEnqueueNDCountKernelINTEL")(
      queue, kernel, range.dimensions, nullptr, blocks, range.local, 0, nullptr, event);
}

void OpenClKernel::enqueue(cl_command_queue queue, const Instance& instance,
                           const Range& range) const {
  const bool isFirst = !wasLaunched_;
  cl_event event = nullptr;
  const cl_int status = dispatch(queue, instance.kernel.get(), range, isFirst ? &event : nullptr);
  const bool tooLarge = status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE;
  check(status, "clEnqueueNDRangeKernel", tooLarge ? Failure::OutOfResources : Failure::Driver);
  if (!isFirst) return;
  wasLaunched_ = true;
  context_.firstLaunches().watch(event, request_.entryPoint);
}

void OpenClKernel::enqueue(cl_command_queue queue, unsigned queueNumber, const Launch& launch) {
  SharedInstance& instance = instances_[queueNumber % instances_.size()];
  const std::lock_guard lock(instance.mutex);
  if (!instance.kernel) create(instance);
  const auto allocations = memory_.holdAllocations();
  setArguments(instance, launch);
  enqueue(queue, instance, Range(launch));
}

void OpenClRecording::add(Kernel& anyKernel, const Launch& launch) {
  auto& kernel = static_cast<OpenClKernel&>(anyKernel);
  mayWait_ |= kernel.mayWait();
  Step& step = steps_->all.emplace_back(&kernel, OpenClKernel::Range(launch));
  kernel.create(step.instance);
  const auto allocations = memory_.holdAllocations();
  kernel.setArguments(step.instance, launch);
}

void OpenClRecording::enqueue(cl_command_queue queue) {
  const std::lock_guard lock(steps_->mutex);
  const auto allocations = memory_.holdAllocations();
  const uint64_t version = memory_.version();
  for (auto& [kernel, range, instance] : steps_->all) {
    if (instance.memoryVersion != version) kernel->setArgumentsAgain(instance);
    kernel->enqueue(queue, instance, range);
  }
}

}  // namespace chip::backend::opencl
