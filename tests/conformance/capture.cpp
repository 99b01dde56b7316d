#include "conformance/nodes.h"

namespace {

hipError_t endAndDrop(hipStream_t stream) {
  Scoped<hipGraph_t, hipGraphDestroy> graph;
  return hipStreamEndCapture(stream, &graph.handle);
}

hipError_t tryMalloc() {
  void* nothing = nullptr;
  return hipMalloc(&nothing, 0);
}

}  // namespace

TEST_CASE("Capture records work without running it", "[capture]") {
  const Stream created;
  hipStream_t stream = GENERATE(true, false) ? created.handle : hipStreamPerThread;
  const Buffer total, result(1, Memory::Pinned);
  std::atomic<int> ticks = 0;
  const Graph graph(stream, [&] {
    CHECK(asked(hipStreamIsCapturing, stream) == hipStreamCaptureStatusActive);
    int* scratch = nullptr;
    OK(hipMallocAsync(&scratch, 64, stream));
    OK(hipMemcpyAsync(scratch, total, 4, hipMemcpyDeviceToDevice, stream));
    for (int amount : {1, 2}) OK(launch(addTo, {stream}, scratch, amount));
    OK(hipMemcpyAsync(total, scratch, 4, hipMemcpyDeviceToDevice, stream));
    OK(hipMemcpyAsync(result, scratch, 4, hipMemcpyDeviceToHost, stream));
    OK(hipMemsetAsync(scratch, 0, 64, stream));
    OK(hipFreeAsync(scratch, stream));
    OK(hipLaunchHostFunc(stream, tick, &ticks));
  });
  CHECK(asked(hipStreamIsCapturing, stream) == hipStreamCaptureStatusNone);
  CHECK(listed(hipGraphGetNodes, graph).size() == 9);
  CHECK((total.value() == 0 && ticks == 0));
  const Executable executable(graph);
  for (int launches = 1; launches <= 3; ++launches) {
    executable.run(stream);
    CHECK((result[0] == 3 * launches && ticks == launches));
  }
}

TEST_CASE("Events fork and join a capture", "[capture]") {
  const Stream origin, side;
  const Event fork, join;
  const bool joins = GENERATE(true, false);
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  OK(launch(nothing, {origin}));
  OK(hipEventRecord(fork, origin));
  OK(hipStreamWaitEvent(side, fork));
  CHECK(asked(hipStreamIsCapturing, side) == hipStreamCaptureStatusActive);
  OK(launch(nothing, {side}));
  OK(launch(nothing, {origin}));
  OK(hipEventRecord(join, side));
  if (joins) OK(hipStreamWaitEvent(origin, join));
  OK(launch(nothing, {origin}));
  Scoped<hipGraph_t, hipGraphDestroy> graph;
  REQUIRE(hipStreamEndCapture(origin, &graph.handle) ==
          (joins ? hipSuccess : hipErrorStreamCaptureUnjoined));
  CHECK(asked(hipStreamIsCapturing, side) == hipStreamCaptureStatusNone);
  if (!joins) return;
  const Nodes nodes = listed(hipGraphGetNodes, graph);
  CHECK(listed(hipGraphNodeGetDependentNodes, nodes[0]) == Nodes{nodes[1], nodes[2]});
  CHECK(listed(hipGraphNodeGetDependencies, nodes[3]) == Nodes{nodes[2], nodes[1]});
}

TEST_CASE("An illegal call invalidates the capture, and the stream recovers", "[capture]") {
  const Stream stream, side, outside(hipStreamNonBlocking);
  const Event captured, pending;
  const Hold hold(outside);
  OK(hipEventRecord(pending, outside));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  OK(hipEventRecord(captured, stream));
  OK(hipStreamWaitEvent(side, captured));
  switch (GENERATE(0, 1, 2, 3, 4, 5, 6, 7)) {
    case 0:
      FAILS(hipErrorStreamCaptureUnsupported, hipStreamSynchronize(stream));
      break;
    case 1:
      FAILS(hipErrorStreamCaptureUnsupported, hipStreamQuery(side));
      break;
    case 2:
      FAILS(hipErrorStreamCaptureUnsupported, hipDeviceSynchronize());
      break;
    case 3:
      FAILS(hipErrorStreamCaptureImplicit, launch(nothing, {}));
      break;
    case 4:
      FAILS(hipErrorCapturedEvent, hipEventSynchronize(captured));
      break;
    case 5:
      FAILS(hipErrorStreamCaptureIsolation, hipStreamWaitEvent(stream, pending));
      break;
    case 6:
      FAILS(hipErrorStreamCaptureUnmatched, endAndDrop(side));
      break;
    default:
      OK(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeRelaxed));
      FAILS(hipErrorStreamCaptureMerge, hipStreamWaitEvent(hipStreamPerThread, captured));
      FAILS(hipErrorStreamCaptureInvalidated, endAndDrop(hipStreamPerThread));
  }
  CHECK(asked(hipStreamIsCapturing, stream) == hipStreamCaptureStatusInvalidated);
  FAILS(hipErrorStreamCaptureInvalidated, launch(nothing, {stream}));
  FAILS(hipErrorStreamCaptureInvalidated, endAndDrop(stream));
  OK(launch(nothing, {stream}));
  OK(hipStreamSynchronize(stream));
}

TEST_CASE("The capture mode decides which threads may allocate or wait", "[capture]") {
  const hipStreamCaptureMode mode = GENERATE(
      hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed);
  const hipStreamCaptureMode callersMode = GENERATE(
      hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed);
  const bool isSameThread = GENERATE(true, false);
  const bool waits = GENERATE(true, false);
  const Stream stream, other;
  hipError_t code = hipErrorUnknown;
  const auto allocate = [&](int) {
    hipStreamCaptureMode exchanged = callersMode;
    must(hipThreadExchangeStreamCaptureMode(&exchanged));
    code = waits ? hipStreamSynchronize(other) : tryMalloc();
    must(hipThreadExchangeStreamCaptureMode(&exchanged));
  };
  OK(hipStreamBeginCapture(stream, mode));
  isSameThread ? allocate(0) : inThreads(1, allocate);
  const bool isForbidden =
      isSameThread
          ? mode != hipStreamCaptureModeRelaxed && callersMode != hipStreamCaptureModeRelaxed
          : mode == hipStreamCaptureModeGlobal && callersMode == hipStreamCaptureModeGlobal;
  CHECK(code == (isForbidden ? hipErrorStreamCaptureUnsupported : hipSuccess));
  CHECK(endAndDrop(stream) == (isForbidden ? hipErrorStreamCaptureInvalidated : hipSuccess));
}

TEST_CASE("Captures begin and end only where they may", "[capture]") {
  FAILS(hipErrorStreamCaptureUnsupported,
        hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal));
  hipStream_t stream = given(hipStreamCreate);
  FAILS(hipErrorIllegalState, endAndDrop(stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  FAILS(hipErrorIllegalState, hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  inThreads(1, [&](int) { expect(endAndDrop(stream) == hipErrorStreamCaptureWrongThread); });
  OK(hipStreamDestroy(stream));
  OK(tryMalloc());
}

TEST_CASE("A capture can extend a graph, and be spliced by hand", "[capture]") {
  const Buffer value;
  const Stream stream;
  const Event external;
  const Graph graph;
  const auto root = add(hipGraphAddKernelNode, graph, {}, Adding{value, 1});
  OK(hipStreamBeginCaptureToGraph(stream, graph, &root, nullptr, 1, hipStreamCaptureModeGlobal));
  OK(launch(addTo, {stream}, value, 10));
  hipStreamCaptureStatus status;
  hipGraph_t target = nullptr;
  const hipGraphNode_t* frontier = nullptr;
  size_t count = 0;
  OK(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &target, &frontier, &count));
  REQUIRE((target == graph.handle && count == 1));
  hipGraphNode_t spliced = add(hipGraphAddKernelNode, graph, {frontier[0]}, Adding{value, 100});
  OK(hipStreamUpdateCaptureDependencies(stream, &spliced, 1, hipStreamSetCaptureDependencies));
  OK(hipEventRecordWithFlags(external, stream, hipEventRecordExternal));
  CHECK(asked(hipStreamEndCapture, stream) == graph.handle);
  CHECK(asked(hipGraphNodeGetType, listed(hipGraphNodeGetDependentNodes, spliced).at(0)) ==
        hipGraphNodeTypeEventRecord);
  Executable(graph).run();
  CHECK(value.value() == 111);
}

TEST_CASE("A capture can extend a child graph, and outlast its parent", "[capture]") {
  const Buffer value;
  const Stream stream;
  hipGraph_t parent = given(hipGraphCreate, 0);
  hipGraph_t child =
      asked(hipGraphChildGraphNodeGetGraph, add(hipGraphAddChildGraphNode, parent, {}, Graph()));
  const auto begin = [&] {
    OK(hipStreamBeginCaptureToGraph(stream, child, nullptr, nullptr, 0,
                                    hipStreamCaptureModeGlobal));
  };
  begin();
  OK(launch(addTo, {stream}, value, 7));
  FAILS(hipErrorIllegalState, hipGraphDestroyNode(listed(hipGraphGetNodes, child).at(0)));
  CHECK(asked(hipStreamEndCapture, stream) == child);
  FAILS(hipErrorIllegalState, hipGraphDestroy(child));
  Executable(parent).run();
  CHECK(value.value() == 7);

  begin();
  OK(hipGraphDestroy(parent));
  OK(launch(addTo, {stream}, value, 7));
  INVALID(hipGraphDestroy(asked(hipStreamEndCapture, stream)));
}
