// What one node of a graph does, checked when it was described and ready to be submitted.
#pragma once

#include <variant>

#include "core/launch/launch.h"
#include "core/memory/copy.h"
#include "core/memory/fill.h"
#include "core/memory/graph_memory.h"
#include "core/streams/event.h"

namespace chip::core {

class Graph;

// A copy of a kernel's arguments. Programs overwrite the pointer list that
// hipGraphKernelNodeGetParams returns, and keep using it across calls that set the node. So copying
// rebuilds the list from bytes_, and assigning the same kernel's arguments keeps the list's
// address.
class KernelArguments {
 public:
  KernelArguments(const Function& function, void* const* values);
  KernelArguments(const KernelArguments& other) { *this = other; }
  KernelArguments(KernelArguments&&) = default;
  KernelArguments& operator=(const KernelArguments& other);
  KernelArguments& operator=(KernelArguments&&) = default;

  void* const* addresses() const { return addresses_.data(); }

 private:
  const Function* function_;
  std::vector<std::byte> bytes_;
  std::vector<void*> addresses_;
};

struct KernelOperation {
  struct Attributes {
    hipAccessPolicyWindow window{};
    int cooperative = 0;
    int priority = 0;
  };

  // Copies the arguments. `name` is how the program referred to the kernel.
  KernelOperation(Device& device, Function& function, const void* name, const LaunchShape& shape,
                  void* const* arguments);
  explicit KernelOperation(const hipKernelNodeParams& parameters);
  hipKernelNodeParams parameters() const;

  Device* device;
  std::shared_ptr<Function> function;
  const void* name;
  LaunchShape shape;
  KernelArguments arguments;
  Attributes attributes;
};

struct CopyOperation {
  Copy copy;
  hipMemcpy3DParms parameters;
};

struct FillOperation {
  Fill fill;
};

struct HostOperation {
  hipHostNodeParams parameters;
};

// The node owns this graph, which is a clone of the program's.
struct ChildOperation {
  std::shared_ptr<Graph> graph;
};

struct EmptyOperation {};

struct WaitOperation {
  hipEvent_t handle;
  std::shared_ptr<Event> event;
};

struct RecordOperation {
  hipEvent_t handle;
  std::shared_ptr<Event> event;
};

struct AllocateOperation {
  std::shared_ptr<GraphMemory> memory;
  hipMemPoolProps properties;
  size_t bytes;
  std::vector<hipMemAccessDesc> access;
};

struct FreeOperation {
  std::shared_ptr<GraphMemory> memory;
};

struct ValuesOperation {
  std::vector<hipStreamBatchMemOpParams> steps;
  hipCtx_t context = nullptr;
};

using Operation = std::variant<KernelOperation, CopyOperation, FillOperation, HostOperation,
                               ChildOperation, EmptyOperation, WaitOperation, RecordOperation,
                               AllocateOperation, FreeOperation, ValuesOperation>;

hipGraphNodeType typeOf(const Operation& operation);

// Submits it without waiting. The caller runs a child graph's nodes itself.
void enqueue(Stream& stream, const Operation& operation);

// These refuse what no stream could run.
HostOperation hostOperation(const hipHostNodeParams& parameters);
ValuesOperation valuesOperation(const hipStreamBatchMemOpParams* steps, size_t count,
                                unsigned flags);
ValuesOperation batchOperation(const hipBatchMemOpNodeParams& batch);

AllocateOperation allocateOperation(const hipMemAllocNodeParams& parameters);
FreeOperation freeOperation(void* pointer);

}  // namespace chip::core
