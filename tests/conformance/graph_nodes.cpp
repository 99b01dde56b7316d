// Each type of graph node.
#include "conformance/nodes.h"

TEST_CASE("Unit_hipGraphNodeGetType_Functional", "[graphs]") {
  const Graph graph;
  const Event event;
  const auto record = add(hipGraphAddEventRecordNode, graph, {}, event);
  CHECK(asked(hipGraphNodeGetType, record) == hipGraphNodeTypeEventRecord);
  OK(hipGraphDestroyNode(record));
  const auto empty = add(hipGraphAddEmptyNode, graph, {});
  CHECK(asked(hipGraphNodeGetType, empty) == hipGraphNodeTypeEmpty);
  hipGraphNodeType type;
  INVALID(hipGraphNodeGetType(record, &type));
  INVALID(hipGraphNodeGetType(empty, nullptr));
}

TEST_CASE("Unit_hipGraphNodeGetType_NodeType", "[graphs]") {
  const Graph graph, child;
  const Event event;
  const Buffer values(2);
  std::atomic<int> ticks = 0;
  Nodes last;
  const auto append = [&](hipGraphNodeParams parameters) {
    last = {add(hipGraphAddNode, graph, last, &parameters)};
    CHECK(asked(hipGraphNodeGetType, last[0]) == parameters.type);
    return parameters;
  };
  const Adding adding{values, 2};
  append({.type = hipGraphNodeTypeMemset, .memset = {values, 4, 1, 0, 40, 1}});
  append({.type = hipGraphNodeTypeKernel, .kernel = adding.parameters});
  append({.type = hipGraphNodeTypeMemcpy,
          .memcpy = {.copyParams = {.srcPtr = {values, 4},
                                    .dstPtr = {values + 1, 4},
                                    .extent = {4, 1, 1},
                                    .kind = hipMemcpyDefault}}});
  append({.type = hipGraphNodeTypeHost, .host = {tick, &ticks}});
  append({.type = hipGraphNodeTypeGraph, .graph = {child}});
  append({.type = hipGraphNodeTypeEmpty});
  append({.type = hipGraphNodeTypeEventRecord, .eventRecord = {event}});
  append({.type = hipGraphNodeTypeWaitEvent, .eventWait = {event}});
  append({.type = hipGraphNodeTypeMemFree,
          .free = {append({.type = hipGraphNodeTypeMemAlloc, .alloc = allocating(8)}).alloc.dptr}});
  Executable(graph).run();
  CHECK(values.values() == std::vector{42, 42});
  CHECK(ticks == 1);
}

TEST_CASE("Unit_hipGraphExecHostNodeSetParams_Negative", "[graphs]") {
  std::atomic<int> first = 0, second = 0;
  const Graph graph, other;
  const hipHostNodeParams before{tick, &first}, after{tick, &second}, noFunction{nullptr, &second};
  const auto node = add(hipGraphAddHostNode, graph, {}, &before);
  const auto empty = add(hipGraphAddEmptyNode, graph, {});
  const Executable executable(graph);
  INVALID(hipGraphExecHostNodeSetParams(nullptr, node, &after));
  INVALID(hipGraphExecHostNodeSetParams(executable, nullptr, &after));
  INVALID(hipGraphExecHostNodeSetParams(executable, node, nullptr));
  INVALID(hipGraphExecHostNodeSetParams(executable, node, &noFunction));
  INVALID(hipGraphExecHostNodeSetParams(executable, empty, &after));
  INVALID(hipGraphExecHostNodeSetParams(executable, add(hipGraphAddHostNode, other, {}, &before),
                                        &after));
  executable.run();
  CHECK((first == 1 && second == 0));
  OK(hipGraphExecHostNodeSetParams(executable, node, &after));
  executable.run();
  CHECK((first == 1 && second == 1));
  CHECK(asked(hipGraphHostNodeGetParams, node).userData == &first);
}

TEST_CASE("A copy node reads pageable memory when it runs", "[graphs]") {
  const Buffer device;
  int source = 0, middle = 0, result = 0, elsewhere = 0;
  const Graph graph;
  const auto up =
      add(hipGraphAddMemcpyNode1D, graph, {}, device, &source, 4, hipMemcpyHostToDevice);
  const auto down =
      add(hipGraphAddMemcpyNode1D, graph, {up}, &middle, device, 4, hipMemcpyDeviceToHost);
  const auto across =
      add(hipGraphAddMemcpyNode1D, graph, {down}, &result, &middle, 4, hipMemcpyHostToHost);
  const Executable executable(graph);
  source = 31;
  executable.run();
  CHECK(result == 31);
  OK(hipGraphExecMemcpyNodeSetParams1D(executable, across, &elsewhere, &middle, 4,
                                       hipMemcpyHostToHost));
  executable.run();
  CHECK(elsewhere == 31);
  CHECK(asked(hipGraphMemcpyNodeGetParams, up).dstPtr.ptr == device.get());
  CHECK(asked(hipDrvGraphMemcpyNodeGetParams, down).srcDevice == device.get());
  INVALID(hipGraphMemcpyNodeSetParams1D(up, device, &source, 5, hipMemcpyHostToDevice));
}

TEST_CASE("Symbol nodes copy in and out", "[graphs]") {
  int value = 77, result = 0;
  const Graph graph;
  const auto in = add(hipGraphAddMemcpyNodeToSymbol, graph, {}, counterSymbol(), &value, 4, 0,
                      hipMemcpyHostToDevice);
  add(hipGraphAddMemcpyNodeFromSymbol, graph, {in}, &result, counterSymbol(), 4, 0,
      hipMemcpyDeviceToHost);
  Executable(graph).run();
  CHECK(result == 77);
  INVALID(hipGraphMemcpyNodeSetParamsToSymbol(in, counterSymbol(), &value, 4, 1,
                                              hipMemcpyHostToDevice));
}

TEST_CASE("A memset node fills pitched rows", "[graphs]") {
  const Buffer<short> values(6);
  const Graph graph;
  hipMemsetParams fill{values, 2, 2, 6, 0x1234, 2};
  const auto node = add(hipGraphAddMemsetNode, graph, {}, &fill);
  const hipMemsetParams kept = asked(hipGraphMemsetNodeGetParams, node);
  CHECK((kept.pitch == 6 && kept.width == 2 && kept.height == 2 && kept.value == 0x1234));
  const Executable executable(graph);
  fill.value = 7;
  OK(hipGraphExecMemsetNodeSetParams(executable, node, &fill));
  executable.run();
  CHECK(values.values() == std::vector<short>{7, 7, 0, 7, 7, 0});
  fill.elementSize = 3;
  INVALID(hipGraphMemsetNodeSetParams(node, &fill));
}

TEST_CASE("Event nodes order a graph with other streams", "[graphs]") {
  const Event incoming, outgoing, unused;
  const Stream producer, runner;
  const Graph graph;
  const auto wait = add(hipGraphAddEventWaitNode, graph, {}, unused);
  const auto record = add(hipGraphAddEventRecordNode, graph, {wait}, unused);
  OK(hipGraphEventRecordNodeSetEvent(record, outgoing));
  CHECK(asked(hipGraphEventRecordNodeGetEvent, record) == outgoing.handle);
  const Executable executable(graph);
  OK(hipGraphExecEventWaitNodeSetEvent(executable, wait, incoming));
  INVALID(hipGraphEventWaitNodeSetEvent(record, incoming));
  Hold hold(producer);
  OK(hipEventRecord(incoming, producer));
  OK(hipGraphLaunch(executable, runner));
  CHECK(staysBusy(runner));
  FAILS(hipErrorNotReady, hipEventQuery(outgoing));
  hold.release();
  OK(hipEventSynchronize(outgoing));
}

TEST_CASE("A kernel node keeps its attributes", "[graphs]") {
  const Graph graph;
  const auto first = add(hipGraphAddKernelNode, graph, {}, Adding{nullptr, 1}),
             second = add(hipGraphAddKernelNode, graph, {}, Adding{nullptr, 1});
  hipKernelNodeAttrValue value{.priority = -1};
  OK(hipGraphKernelNodeSetAttribute(first, hipKernelNodeAttributePriority, &value));
  OK(hipGraphKernelNodeCopyAttributes(first, second));
  OK(hipGraphKernelNodeSetParams(second, Adding{nullptr, 2}));
  OK(hipGraphKernelNodeGetAttribute(second, hipKernelNodeAttributePriority, &(value = {})));
  CHECK(value.priority == -1);
  value.accessPolicyWindow = {.num_bytes = properties().accessPolicyMaxWindowSize + size_t{1}};
  INVALID(hipGraphKernelNodeSetAttribute(first, hipKernelNodeAttributeAccessPolicyWindow, &value));
  Adding tooLarge{nullptr, 1};
  tooLarge.parameters.blockDim = 2048;
  FAILS(hipErrorInvalidConfiguration, hipGraphKernelNodeSetParams(first, tooLarge));
}

TEST_CASE("What a graph allocates must be freed before it runs again", "[graphs]") {
  const auto used = [] {
    uint64_t bytes = 1;
    must(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, &bytes));
    return bytes;
  };
  hipMemAllocNodeParams allocation = allocating(4096);
  int value = 0;
  {
    const Graph graph;
    const auto node = add(hipGraphAddMemAllocNode, graph, {}, &allocation);
    const hipMemsetParams fill{allocation.dptr, 4, 1, 0, 55, 1};
    add(hipGraphAddMemsetNode, graph, {node}, &fill);
    CHECK(asked(hipGraphMemAllocNodeGetParams, node).dptr == allocation.dptr);
    hipGraph_t clone = nullptr;
    FAILS(hipErrorNotSupported, hipGraphClone(&clone, graph));
    INVALID(hipFree(allocation.dptr));

    {
      const Executable strict(graph);
      strict.run();
      CHECK(used() == 4096);
      INVALID(hipGraphLaunch(strict, nullptr));
      OK(hipFreeAsync(allocation.dptr, nullptr));
      strict.run();
    }
    Executable(graph, hipGraphInstantiateFlagAutoFreeOnLaunch).run();
  }
  OK(hipMemcpy(&value, allocation.dptr, sizeof value, hipMemcpyDeviceToHost));
  CHECK(value == 55);
  const Graph freeing;
  add(hipGraphAddMemFreeNode, freeing, {}, allocation.dptr);
  const Executable executable(freeing);
  executable.run();
  INVALID(hipGraphLaunch(executable, nullptr));
  CHECK(used() == 0);
}

TEST_CASE("A graph that allocates has one executable at a time", "[graphs]") {
  hipMemAllocNodeParams allocation = allocating(4096);
  const Graph graph;
  const auto node = add(hipGraphAddMemAllocNode, graph, {}, &allocation);
  add(hipGraphAddMemFreeNode, graph, {node}, allocation.dptr);
  for (int round = 0; round < 2; ++round) {
    const Executable only(graph);
    hipGraphExec_t second = nullptr;
    FAILS(hipErrorNotSupported, hipGraphInstantiateWithFlags(&second, graph, 0));
    only.run();
  }
}

TEST_CASE("The arguments that a kernel node gives out are its own, and stay in place", "[graphs]") {
  const Buffer value;
  const Graph original;
  const auto first = add(hipGraphAddKernelNode, original, {}, Adding{value, 1});
  const Executable before(original);
  hipGraph_t clone = given(hipGraphClone, original.handle);
  const auto node = given(hipGraphNodeFindInClone, first, clone);
  const hipKernelNodeParams parameters = asked(hipGraphKernelNodeGetParams, node);
  for (int amount : {10, 100}) {
    parameters.kernelParams[1] = &amount;
    OK(hipGraphKernelNodeSetParams(node, &parameters));
    REQUIRE(asked(hipGraphKernelNodeGetParams, node).kernelParams == parameters.kernelParams);
    Executable(clone).run();
  }
  OK(hipGraphDestroy(clone));
  before.run();
  Executable(original).run();
  CHECK(value.value() == 112);
}
