// The other spellings of calls that the families test in depth: each must reach the same result.
#include <hip/hip_deprecated.h>
#include <hip/hip_ext.h>

#include "conformance/nodes.h"

namespace {

using Call = std::function<hipError_t()>;
constexpr hipMemcpyKind kAny = hipMemcpyDefault;

}  // namespace

TEST_CASE("Every spelling of a copy moves its bytes", "[copies]") {
  const Buffer from(1, Memory::Pinned), to(1, Memory::Managed);
  Scoped<hipArray_t, hipArrayDestroy> array;
  const HIP_ARRAY_DESCRIPTOR shape{1, 1, HIP_AD_FORMAT_SIGNED_INT32, 1};
  OK(hipArrayCreate(&array.handle, &shape));
  const void* symbol = counterSymbol();
  const hip_Memcpy2D flat{.srcMemoryType = hipMemoryTypeHost,
                          .srcHost = from,
                          .dstMemoryType = hipMemoryTypeDevice,
                          .dstDevice = to,
                          .WidthInBytes = 4,
                          .Height = 1};
  const hipMemcpy3DParms box{
      .srcPtr = {from, 4}, .dstPtr = {to, 4}, .extent = {4, 1, 1}, .kind = kAny};
  const std::vector<Call> routes[] = {
      {[&] { return hipMemcpyParam2DAsync(&flat); }},
      {[&] { return hipDrvMemcpy2DUnaligned(&flat); }},
      {[&] { return hipMemcpyAsync_spt(to, from, 4, kAny, nullptr); }},
      {[&] { return hipMemcpy2D_spt(to, 4, from, 4, 4, 1, kAny); }},
      {[&] { return hipMemcpy2DAsync_spt(to, 4, from, 4, 4, 1, kAny, nullptr); }},
      {[&] { return hipMemcpy3D_spt(&box); }},
      {[&] { return hipMemcpy3DAsync_spt(&box, nullptr); }},
      {[&] { return hipMemcpyHtoAAsync(array, 0, from, 4, nullptr); },
       [&] { return hipMemcpyAtoHAsync(to, array, 0, 4, nullptr); }},
      {[&] { return hipMemcpyToArray(array, 0, 0, from, 4, kAny); },
       [&] { return hipMemcpyAtoD(to, array, 0, 4); }},
      {[&] { return hipMemcpyHtoA(array, 0, from, 4); },
       [&] { return hipMemcpyFromArray_spt(to, array, 0, 0, 4, kAny); }},
      {[&] { return hipMemcpy2DToArray_spt(array, 0, 0, from, 4, 4, 1, kAny); },
       [&] { return hipMemcpy2DFromArray_spt(to, 4, array, 0, 0, 4, 1, kAny); }},
      {[&] { return hipMemcpy2DToArrayAsync_spt(array, 0, 0, from, 4, 4, 1, kAny, nullptr); },
       [&] { return hipMemcpy2DFromArrayAsync_spt(to, 4, array, 0, 0, 4, 1, kAny, nullptr); }},
      {[&] { return hipMemcpyToSymbol_spt(symbol, from, 4, 0, kAny); },
       [&] { return hipMemcpyFromSymbol_spt(to, symbol, 4, 0, kAny); }},
      {[&] { return hipMemcpyToSymbolAsync_spt(symbol, from, 4, 0, kAny, nullptr); },
       [&] { return hipMemcpyFromSymbolAsync_spt(to, symbol, 4, 0, kAny, nullptr); }}};
  for (const std::vector<Call>& route : routes) {
    const int value = ++from[0];
    for (const Call& step : route) OK(step());
    CHECK(to.value() == value);
  }
}

TEST_CASE("Every spelling of an allocation and a memset works", "[copies]") {
  void* block = nullptr;
  size_t pitch = 0;
  const Call allocations[] = {[&] { return hipMallocHost(&block, 4); },
                              [&] { return hipMemAllocHost(&block, 4); },
                              [&] { return hipExtHostAlloc(&block, 4, 0); },
                              [&] { return hipMemAllocPitch(&block, &pitch, 4, 1, 4); }};
  int byte = 0;
  const Call memsets[] = {
      [&] { return hipMemsetD8(block, byte, 4); },
      [&] { return hipMemsetD16Async(block, byte * 0x101, 2); },
      [&] { return hipMemsetAsync_spt(block, byte, 4, nullptr); },
      [&] { return hipMemset2D_spt(block, 4, byte, 4, 1); },
      [&] { return hipMemset2DAsync_spt(block, 4, byte, 4, 1, nullptr); },
      [&] { return hipMemset3D_spt({block, 4}, byte, {4, 1, 1}); },
      [&] { return hipMemset3DAsync_spt({block, 4}, byte, {4, 1, 1}, nullptr); }};
  for (const Call& allocate : allocations) {
    OK(allocate());
    for (const Call& set : memsets) {
      int value = 0;
      ++byte;
      OK(set());
      OK(hipMemcpy(&value, block, 4, kAny));
      CHECK(value == byte * 0x01010101);
    }
    OK(hipFree(block));
  }
}

TEST_CASE("Every spelling of a launch runs the kernel", "[launches]") {
  const Buffer counter;
  Adding one{counter, 1};
  const void* kernel = one.parameters.func;
  hipFunction_t function = given(hipGetFuncBySymbol, kernel);
  OK(hipModuleLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, one.arguments));
  OK(hipHccModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, one.arguments, nullptr));
  OK(hipLaunchCooperativeKernel_spt(kernel, 1, 1, one.arguments, 0, nullptr));
  // The block is too large, although a single thread would fit.
  FAILS(hipErrorInvalidConfiguration,
        hipHccModuleLaunchKernel(function, 1, 1, 1, 16, 16, 8, 0, nullptr, one.arguments, nullptr));
  CHECK(counter.value() == 3);
  int block = 0;
  const int grid = given(hipModuleOccupancyMaxPotentialBlockSize, &block, function, 0, 64);
  int resident = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&resident, kernel, block, 0));
  CHECK((block == 64 && grid == resident * properties().multiProcessorCount));
  INVALID(hipFuncSetSharedMemConfig(kernel, static_cast<hipSharedMemConfig>(3)));
}

TEST_CASE("The _spt calls capture and replay on the thread's own stream", "[capture]") {
  const Buffer counter;
  Adding one{counter, 1};
  std::atomic<int> ticks = 0;
  const Event event;
  OK(hipStreamBeginCapture_spt(nullptr, hipStreamCaptureModeGlobal));
  OK(hipLaunchKernel_spt(one.parameters.func, 1, 1, one.arguments, 0, nullptr));
  OK(hipEventRecord_spt(event, nullptr));
  OK(hipStreamWaitEvent_spt(nullptr, event, 0));
  OK(hipLaunchHostFunc_spt(nullptr, tick, &ticks));
  CHECK(asked(hipStreamIsCapturing_spt, nullptr) == hipStreamCaptureStatusActive);
  hipStreamCaptureStatus status;
  unsigned long long id = 0, sameId = 0;
  OK(hipStreamGetCaptureInfo_spt(nullptr, &status, &id));
  OK(hipStreamGetCaptureInfo_v2_spt(nullptr, &status, &sameId, nullptr, nullptr, nullptr));
  CHECK((id != 0 && id == sameId));
  hipGraph_t graph = asked(hipStreamEndCapture_spt, nullptr);
  OK(hipGraphLaunch_spt(Executable(graph), nullptr));
  OK(hipGraphDestroy(graph));
  OK(hipStreamAddCallback_spt(
      nullptr, [](hipStream_t, hipError_t, void* count) { tick(count); }, &ticks, 0));
  CHECK((counter.value() == 1 && ticks == 2));
  CHECK((asked(hipStreamGetFlags_spt, nullptr) == 0 &&
         asked(hipStreamGetPriority_spt, nullptr) == 0));
}

TEST_CASE("Contexts share their device's settings", "[devices]") {
  OK(hipCtxSetCacheConfig(hipFuncCachePreferEqual));
  OK(hipCtxSetSharedMemConfig(hipSharedMemBankSizeEightByte));
  OK(hipDevicePrimaryCtxSetFlags(0, hipDeviceScheduleSpin));
  CHECK(given(hipCtxGetCacheConfig) == hipFuncCachePreferEqual);
  CHECK(given(hipCtxGetSharedMemConfig) == hipSharedMemBankSizeEightByte);
  CHECK(given(hipGetDeviceFlags) == hipDeviceScheduleSpin);
  OK(hipDevicePrimaryCtxReset(0));
  CHECK(given(hipDeviceGetSharedMemConfig) == hipSharedMemBankSizeFourByte);
  hipCtx_t context = given(hipCtxGetCurrent);
  CHECK(asked(hipCtxGetApiVersion, context) == given(hipDriverGetVersion));
  FAILS(hipErrorInvalidDevice, hipCtxEnablePeerAccess(context, 0));
  FAILS(hipErrorPeerAccessNotEnabled, hipCtxDisablePeerAccess(context));
  CHECK(asked(hipDrvGetErrorString, hipExtGetLastError()) ==
        std::string("peer access is not enabled"));
  const hipDeviceProp_tR0000 old = given(hipGetDevicePropertiesR0000, 0);
  CHECK(given(hipChooseDeviceR0000, &old) == 0);
}

TEST_CASE("Every spelling of a node update takes effect", "[graphs]") {
  const Buffer from(counting(8)), to;
  const auto runtime = [&](int index) {
    return hipMemcpy3DParms{
        .srcPtr = {from + index, 4}, .dstPtr = {to, 4}, .extent = {4, 1, 1}, .kind = kAny};
  };
  const auto driver = [&](int index) {
    return HIP_MEMCPY3D{.srcMemoryType = hipMemoryTypeDevice,
                        .srcDevice = from + index,
                        .dstMemoryType = hipMemoryTypeDevice,
                        .dstDevice = to,
                        .WidthInBytes = 4,
                        .Height = 1,
                        .Depth = 1};
  };
  const Graph graph;
  HIP_MEMCPY3D driverForm = driver(1);
  hipGraphNodeParams any{.type = hipGraphNodeTypeMemcpy, .memcpy = {.copyParams = runtime(3)}};
  const auto node = add(hipDrvGraphAddMemcpyNode, graph, {}, &driverForm, nullptr);
  const Executable first(graph);
  const auto result = [&](const Executable& executable) { return executable.run(), to.value(); };
  CHECK(result(first) == 1);
  OK(hipDrvGraphMemcpyNodeSetParams(node, &(driverForm = driver(2))));
  CHECK(result(Executable(graph)) == 2);
  OK(hipGraphNodeSetParams(node, &any));
  CHECK(result(Executable(graph)) == 3);
  OK(hipGraphExecNodeSetParams(first, node, &any));
  CHECK(result(first) == 3);
  OK(hipDrvGraphExecMemcpyNodeSetParams(first, node, &driverForm, nullptr));
  CHECK(result(first) == 2);
  OK(hipGraphExecMemcpyNodeSetParamsToSymbol(first, node, counterSymbol(), from + 6, 4, 0, kAny));
  first.run();
  OK(hipGraphExecMemcpyNodeSetParamsFromSymbol(first, node, to, counterSymbol(), 4, 0, kAny));
  CHECK(result(first) == 6);
  OK(hipGraphMemcpyNodeSetParamsFromSymbol(node, to, counterSymbol(), 4, 0, kAny));
  CHECK(result(Executable(graph)) == 6);

  HIP_MEMSET_NODE_PARAMS fill{to, 0, 20, 4, 1, 1};
  const auto fillNode = add(hipDrvGraphAddMemsetNode, graph, {node}, &fill, nullptr);
  const Executable second(graph);
  ++fill.value;
  OK(hipDrvGraphExecMemsetNodeSetParams(second, fillNode, &fill, nullptr));
  CHECK(result(second) == 21);

  hipStreamBatchMemOpParams step{.writeValue = {hipStreamMemOpWriteValue32, to, {30}}};
  hipBatchMemOpNodeParams batch{nullptr, 1, &step, 0};
  const auto batchNode = add(hipGraphAddBatchMemOpNode, graph, {fillNode}, &batch);
  const Executable third(graph);
  ++step.writeValue.value;
  OK(hipGraphBatchMemOpNodeSetParams(batchNode, &batch));
  CHECK(asked(hipGraphBatchMemOpNodeGetParams, batchNode).paramArray->writeValue.value == 31);
  CHECK(result(third) == 30);
  OK(hipGraphExecBatchMemOpNodeSetParams(third, batchNode, &batch));
  CHECK(result(third) == 31);
}

TEST_CASE("An executable records the event that it was last given", "[graphs]") {
  const Graph graph;
  const Event before, after;
  const auto node = add(hipGraphAddEventRecordNode, graph, {}, before);
  const Executable executable(graph);
  OK(hipGraphExecEventRecordNodeSetEvent(executable, node, after));
  const Hold hold(nullptr);
  OK(hipGraphLaunch(executable, nullptr));
  OK(hipEventQuery(before));
  FAILS(hipErrorNotReady, hipEventQuery(after));
}

TEST_CASE("Nodes and executables give back what they were given", "[graphs]") {
  const Graph graph;
  const Event event;
  hipMemAllocNodeParams allocation = allocating(256);
  const auto allocate = add(hipGraphAddMemAllocNode, graph, {}, &allocation);
  void* freed = nullptr;
  OK(hipGraphMemFreeNodeGetParams(
      add(hipDrvGraphAddMemFreeNode, graph, {allocate}, allocation.dptr), &freed));
  CHECK(freed == allocation.dptr);
  CHECK(asked(hipGraphEventWaitNodeGetEvent, add(hipGraphAddEventWaitNode, graph, {}, event)) ==
        event.handle);
  std::atomic<int> before = 0, after = 0;
  hipHostNodeParams host{tick, &before};
  const auto hostNode = add(hipGraphAddHostNode, graph, {}, &host);
  OK(hipGraphHostNodeSetParams(hostNode, &(host = {tick, &after})));

  hipGraphInstantiateParams wanted{.flags = hipGraphInstantiateFlagAutoFreeOnLaunch};
  hipGraphExec_t executable = given(hipGraphInstantiateWithParams, graph.handle, &wanted);
  CHECK(asked(hipGraphExecGetFlags, executable) == wanted.flags);
  uint64_t peak = 0;
  OK(hipDeviceSetGraphMemAttribute(0, hipGraphMemAttrUsedMemHigh, &peak));
  OK(hipGraphLaunch(executable, nullptr));
  OK(hipGraphExecDestroy(executable));
  OK(hipDeviceSynchronize());
  OK(hipDeviceGraphMemTrim(0));
  OK(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemHigh, &peak));
  CHECK((peak == 256 && before == 0 && after == 1));
}
