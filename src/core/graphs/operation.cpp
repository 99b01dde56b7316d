#include "core/graphs/operation.h"

#include <cstring>

#include "core/devices/device_list.h"
#include "core/kernels/registry.h"
#include "core/launch/arguments.h"
#include "core/memory/locations.h"
#include "core/memory/malloc.h"
#include "core/memory/value_operation.h"

namespace chip::core {
namespace {

KernelOperation kernelOf(const hipKernelNodeParams& parameters) {
  Function& function = functionAt(parameters.func);
  require(!parameters.kernelParams || !parameters.extra);
  const std::vector<void*> unpacked =
      parameters.extra ? argumentsFromExtra(function, parameters.extra) : std::vector<void*>();
  return {currentDevice(),
          function,
          parameters.func,
          {parameters.gridDim, parameters.blockDim, parameters.sharedMemBytes},
          parameters.extra ? unpacked.data() : parameters.kernelParams};
}

struct Enqueuer {
  Stream& stream;

  void operator()(const KernelOperation& kernel) const {
    launch(stream, *kernel.function, kernel.shape, kernel.arguments.addresses());
  }
  void operator()(const CopyOperation& copy) const { enqueueCopy(stream, copy.copy); }
  void operator()(const FillOperation& fill) const { enqueueFill(stream, fill.fill); }
  void operator()(const HostOperation& host) const {
    stream.runOnHost([call = host.parameters, &device = stream.device()] {
      if (!device.fault()) call.fn(call.userData);
    });
  }
  void operator()(const ChildOperation&) const {}
  void operator()(const EmptyOperation&) const {}
  void operator()(const WaitOperation& wait) const { stream.waitFor(wait.event->point()); }
  void operator()(const RecordOperation& record) const { record.event->record(stream); }
  void operator()(const AllocateOperation& allocate) const { allocate.memory->markAllocated(); }
  void operator()(const FreeOperation& free) const { free.memory->markFreed(); }
  void operator()(const ValuesOperation& values) const {
    for (const hipStreamBatchMemOpParams& step : values.steps)
      ValueOperation::from(step).enqueue(stream);
  }
};

}  // namespace

KernelArguments::KernelArguments(const Function& function, void* const* values)
    : function_(&function) {
  const std::vector<code::Argument>& arguments = function.description().arguments;
  size_t bytes = 0;
  for (const code::Argument& argument : arguments) bytes += argument.size + argument.alignment;
  bytes_.resize(bytes);
  addresses_ = argumentsIn(function, bytes_);
  for (size_t i = 0; i < arguments.size(); ++i) {
    require(values && values[i]);
    std::memcpy(addresses_[i], values[i], arguments[i].size);
  }
}

KernelArguments& KernelArguments::operator=(const KernelArguments& other) {
  if (this == &other) return *this;
  function_ = other.function_;
  bytes_ = other.bytes_;
  const std::vector<void*> addresses = argumentsIn(*function_, bytes_);
  addresses_.assign(addresses.begin(), addresses.end());
  return *this;
}

KernelOperation::KernelOperation(Device& device, Function& function, const void* name,
                                 const LaunchShape& shape, void* const* arguments)
    : device(&device),
      function(function.shared()),
      name(name),
      shape(shape),
      arguments(function, arguments) {
  checkShape(device, function, shape);
}

KernelOperation::KernelOperation(const hipKernelNodeParams& parameters)
    : KernelOperation(kernelOf(parameters)) {}

hipKernelNodeParams KernelOperation::parameters() const {
  return {shape.block,
          nullptr,
          const_cast<void*>(name),
          shape.grid,
          const_cast<void**>(arguments.addresses()),
          static_cast<unsigned>(shape.sharedBytes)};
}

hipGraphNodeType typeOf(const Operation& operation) {
  constexpr hipGraphNodeType kTypes[] = {
      hipGraphNodeTypeKernel,    hipGraphNodeTypeMemcpy,      hipGraphNodeTypeMemset,
      hipGraphNodeTypeHost,      hipGraphNodeTypeGraph,       hipGraphNodeTypeEmpty,
      hipGraphNodeTypeWaitEvent, hipGraphNodeTypeEventRecord, hipGraphNodeTypeMemAlloc,
      hipGraphNodeTypeMemFree,   hipGraphNodeTypeBatchMemOp};
  static_assert(std::size(kTypes) == std::variant_size_v<Operation>);
  return kTypes[operation.index()];
}

void enqueue(Stream& stream, const Operation& operation) {
  std::visit(Enqueuer{stream}, operation);
}

HostOperation hostOperation(const hipHostNodeParams& parameters) {
  require(parameters.fn);
  return {parameters};
}

ValuesOperation valuesOperation(const hipStreamBatchMemOpParams* steps, size_t count,
                                unsigned flags) {
  require(steps && count > 0 && count <= 256 && flags == 0);
  for (const hipStreamBatchMemOpParams& step : std::span(steps, count))
    ValueOperation::from(step).check();
  return {{steps, steps + count}};
}

ValuesOperation batchOperation(const hipBatchMemOpNodeParams& batch) {
  ValuesOperation operation = valuesOperation(batch.paramArray, batch.count, batch.flags);
  operation.context = batch.ctx;
  return operation;
}

AllocateOperation allocateOperation(const hipMemAllocNodeParams& parameters) {
  require(parameters.bytesize > 0 && (parameters.accessDescs || parameters.accessDescCount == 0) &&
          parameters.accessDescCount <= devices().size());
  Device& device = deviceOf(parameters.poolProps);
  if (parameters.poolProps.handleTypes != hipMemHandleTypeNone)
    refuse(hipErrorNotSupported, "a graph's memory cannot be shared between processes");
  const std::span access(parameters.accessDescs, parameters.accessDescCount);
  checkAccess(device, access);
  return {GraphMemory::make(device, parameters.bytesize),
          parameters.poolProps,
          parameters.bytesize,
          {access.begin(), access.end()}};
}

FreeOperation freeOperation(void* pointer) {
  FreeOperation operation{freeableAt(pointer)->graphMemory.lock()};
  if (!operation.memory)
    refuse(hipErrorInvalidValue, "a graph can free only what a graph allocated");
  return operation;
}

}  // namespace chip::core
