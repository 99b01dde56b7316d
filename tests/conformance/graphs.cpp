// The shape of graphs, and launching them.
#include "conformance/nodes.h"
#include "support/files.h"

TEST_CASE("Each launch runs every node once, in the order of the edges", "[graphs]") {
  const Buffer value, result(1, Memory::Pinned);
  const Graph graph;
  // Added last to first, so only the edges give the order.
  const auto copy =
      add(hipGraphAddMemcpyNode1D, graph, {}, result, value, sizeof(int), hipMemcpyDeviceToHost);
  const auto kernel = add(hipGraphAddKernelNode, graph, {}, Adding{value, 2});
  OK(hipGraphAddDependencies(graph, &kernel, &copy, 1));
  const Executable executable(graph);
  OK(hipGraphUpload(executable, nullptr));
  CHECK(value.value() == 0);
  for (int launches = 1; launches <= 4; ++launches) {
    executable.run();
    CHECK(result[0] == 2 * launches);
  }
}

TEST_CASE("An executable outlives its graph, and a launch its executable", "[graphs]") {
  const Buffer value;
  Hold hold(nullptr);
  hipGraph_t graph = given(hipGraphCreate, 0);
  add(hipGraphAddKernelNode, graph, {}, Adding{value, 9});
  hipGraphExec_t executable = given(hipGraphInstantiate, graph, nullptr, nullptr, 0);
  OK(hipGraphDestroy(graph));
  OK(hipGraphLaunch(executable, nullptr));
  OK(hipGraphExecDestroy(executable));
  hold.release();
  CHECK(value.value() == 9);
  INVALID(hipGraphLaunch(executable, nullptr));
  INVALID(hipGraphDestroy(graph));
}

TEST_CASE("Launches of one executable do not overlap", "[graphs]") {
  const Graph graph;
  add(hipGraphAddEmptyNode, graph, {});
  const Executable executable(graph);
  const Stream first, second;
  Hold hold(first);
  OK(hipGraphLaunch(executable, first));
  OK(hipGraphLaunch(executable, second));
  CHECK(staysBusy(second));
  hold.release();
  OK(hipStreamSynchronize(second));
}

TEST_CASE("Nodes and edges can be listed and changed", "[graphs]") {
  const Graph graph, other;
  const auto a = add(hipGraphAddEmptyNode, graph, {}), b = add(hipGraphAddEmptyNode, graph, {a}),
             c = add(hipGraphAddEmptyNode, graph, {a, b});
  CHECK(listed(hipGraphGetNodes, graph) == Nodes{a, b, c});
  CHECK(listed(hipGraphGetRootNodes, graph) == Nodes{a});
  CHECK(listed(hipGraphNodeGetDependentNodes, a) == Nodes{b, c});
  Nodes from(4, a), to(4, a);
  size_t count = 4;
  OK(hipGraphGetEdges(graph, from.data(), to.data(), &count));
  CHECK((count == 3 && from == Nodes{a, a, b, nullptr} && to == Nodes{b, c, c, nullptr}));

  // The first edge of each pair is fine, and must be left alone too.
  INVALID(hipGraphAddDependencies(graph, Nodes{c, a}.data(), Nodes{a, b}.data(), 2));
  INVALID(hipGraphRemoveDependencies(graph, Nodes{a, c}.data(), Nodes{b, a}.data(), 2));
  INVALID(hipGraphAddDependencies(graph, &a, &a, 1));
  hipGraphNode_t refused = nullptr;
  INVALID(hipGraphAddEmptyNode(&refused, other, &a, 1));
  INVALID(hipGraphAddEmptyNode(&refused, graph, Nodes{a, a}.data(), 2));
  CHECK(listed(hipGraphNodeGetDependencies, a).empty());
  CHECK(listed(hipGraphNodeGetDependencies, b) == Nodes{a});

  OK(hipGraphAddDependencies(graph, &c, &a, 1));
  hipGraphExec_t executable = nullptr;
  INVALID(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphRemoveDependencies(graph, &c, &a, 1));
  OK(hipGraphDestroyNode(b));
  CHECK(listed(hipGraphNodeGetDependencies, c) == Nodes{a});
  INVALID(hipGraphDestroyNode(b));
}

TEST_CASE("A clone and a child are independent of their original", "[graphs]") {
  const Buffer value;
  const Graph original, parent;
  const auto node = add(hipGraphAddKernelNode, original, {}, Adding{value, 1});
  hipGraph_t clone = given(hipGraphClone, original.handle);
  const auto child = add(hipGraphAddChildGraphNode, parent, {}, original);
  OK(hipGraphKernelNodeSetParams(given(hipGraphNodeFindInClone, node, clone), Adding{value, 10}));
  hipGraph_t embedded = asked(hipGraphChildGraphNodeGetGraph, child);
  add(hipGraphAddKernelNode, embedded, listed(hipGraphGetNodes, embedded), Adding{value, 99});
  FAILS(hipErrorIllegalState, hipGraphDestroy(embedded));
  for (hipGraph_t graph : {original.handle, clone, parent.handle}) Executable(graph).run();
  CHECK(value.value() == 111);
  OK(hipGraphDestroy(clone));

  const Graph single;
  add(hipGraphAddChildGraphNode, single, {}, original);
  const Executable executable(single);
  OK(hipGraphKernelNodeSetParams(node, Adding{value, 1000}));
  OK(hipGraphExecChildGraphNodeSetParams(executable, listed(hipGraphGetNodes, single)[0],
                                         original));
  INVALID(hipGraphExecChildGraphNodeSetParams(executable, listed(hipGraphGetNodes, single)[0],
                                              embedded));
  executable.run();
  CHECK(value.value() == 1111);
}

TEST_CASE("An executable takes updates of the same shape only", "[graphs]") {
  const Buffer value;
  const Graph first, second, retyped, empty;
  const auto node = add(hipGraphAddKernelNode, first, {}, Adding{value, 1});
  add(hipGraphAddKernelNode, second, {}, Adding{value, 10});
  const auto odd = add(hipGraphAddEmptyNode, retyped, {});
  const Executable executable(first);
  hipGraphNode_t culprit = nullptr;
  hipGraphExecUpdateResult result;
  Hold hold(nullptr);
  OK(hipGraphLaunch(executable, nullptr));
  OK(hipGraphExecUpdate(executable, second, &culprit, &result));
  hold.release();
  FAILS(hipErrorGraphExecUpdateFailure, hipGraphExecUpdate(executable, retyped, &culprit, &result));
  CHECK((result == hipGraphExecUpdateErrorNodeTypeChanged && culprit == odd));
  FAILS(hipErrorGraphExecUpdateFailure, hipGraphExecUpdate(executable, empty, &culprit, &result));
  CHECK(result == hipGraphExecUpdateErrorTopologyChanged);
  executable.run();
  CHECK(value.value() == 11);

  OK(hipGraphExecKernelNodeSetParams(executable, node, Adding{value, 100}));
  for (unsigned enabled : {0, 1}) {
    OK(hipGraphNodeSetEnabled(executable, node, enabled));
    unsigned state = 9;
    OK(hipGraphNodeGetEnabled(executable, node, &state));
    CHECK(state == enabled);
    executable.run();
  }
  CHECK(value.value() == 111);
  CHECK(*static_cast<int*>(asked(hipGraphKernelNodeGetParams, node).kernelParams[1]) == 1);
  OK(hipGraphDestroyNode(node));
  INVALID(hipGraphNodeSetEnabled(executable, node, 0));
}

TEST_CASE("A user object lasts until its last launch is done", "[graphs]") {
  std::atomic<int> destroyed = 0;
  hipUserObject_t object =
      given(hipUserObjectCreate, &destroyed, tick, 1, hipUserObjectNoDestructorSync);
  OK(hipUserObjectRetain(object, 2));
  Hold hold(nullptr);
  {
    const Graph graph;
    OK(hipGraphRetainUserObject(graph, object, 2, hipGraphUserObjectMove));
    OK(hipGraphReleaseUserObject(graph, object));
    INVALID(hipUserObjectRelease(object, 2));
    OK(hipUserObjectRelease(object));
    OK(hipGraphLaunch(Executable(graph), nullptr));
  }
  CHECK(destroyed == 0);
  hold.release();
  CHECK(eventually([&] { return destroyed == 1; }));
  INVALID(hipUserObjectRetain(object));
}

TEST_CASE("A graph is drawn in DOT", "[graphs]") {
  const Graph graph;
  add(hipGraphAddEmptyNode, graph, {add(hipGraphAddKernelNode, graph, {}, Adding{nullptr, 1})});
  const chip::ScratchFolder folder;
  OK(hipGraphDebugDotPrint(graph, (folder / "a graph.dot").c_str(), hipGraphDebugDotFlagsVerbose));
  const std::string dot = chip::readFile(folder / "a graph.dot");
  for (const char* part : {"digraph", "addTo(int*, int)", "<<<(1,1,1),(1,1,1),0>>>", "EMPTY", "->"})
    CHECK(dot.find(part) != dot.npos);
}

TEST_CASE("A graph that has been launched many times still follows every change", "[graphs]") {
  const Buffer total, other;
  const Graph graph, inner, updated;
  const auto first = add(hipGraphAddKernelNode, graph, {}, Adding{total, 1});
  const auto second = add(hipGraphAddKernelNode, graph, {first}, Adding{total, 10});
  add(hipGraphAddKernelNode, inner, {}, Adding{total, 100});
  const auto child = add(hipGraphAddChildGraphNode, graph, {second}, inner.handle);
  const Executable executable(graph);
  const auto addsEachTime = [&](int amount) {
    OK(hipMemset(total, 0, sizeof(int)));
    for (int launch = 0; launch < 8; ++launch) OK(hipGraphLaunch(executable, nullptr));
    return total.value() == 8 * amount;
  };
  CHECK(addsEachTime(111));
  const Buffer inANewSlab(8 << 20);
  CHECK(addsEachTime(111));
  OK(hipGraphExecKernelNodeSetParams(executable, second, Adding{other, 10}));
  CHECK((addsEachTime(101) && other.value() == 80));
  OK(hipGraphNodeSetEnabled(executable, first, 0));
  CHECK(addsEachTime(100));
  add(hipGraphAddKernelNode, updated, {}, Adding{total, 1000});
  OK(hipGraphExecChildGraphNodeSetParams(executable, child, updated));
  CHECK(addsEachTime(1000));
  OK(hipGraphNodeSetEnabled(executable, first, 1));
  hipGraphNode_t culprit = nullptr;
  hipGraphExecUpdateResult result;
  CHECK(addsEachTime(1001));
  OK(hipGraphExecUpdate(executable, graph, &culprit, &result));
  CHECK(addsEachTime(111));
}
