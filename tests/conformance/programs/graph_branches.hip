// Independent branches of a graph run side by side, and edges still order them.
#include "check.h"

constexpr int kBranches = 4;

// Each branch waits for all the others, so no order on one stream would do.
__global__ void meet(int* arrivals) {
  atomicAdd(arrivals, 1);
  while (atomicAdd(arrivals, 0) < kBranches) {
  }
}

__global__ void add(int* to, const int* from) { atomicAdd(to, *from); }

static hipGraphNode_t addKernel(hipGraph_t graph, std::vector<hipGraphNode_t> after, auto kernel,
                                auto... arguments) {
  void* values[] = {&arguments...};
  const hipKernelNodeParams parameters{
      .blockDim = 1, .func = reinterpret_cast<void*>(kernel), .gridDim = 1, .kernelParams = values};
  hipGraphNode_t node;
  OK(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters));
  return node;
}

static hipGraph_t newGraph() {
  hipGraph_t graph;
  OK(hipGraphCreate(&graph, 0));
  return graph;
}

// In each form, every branch meets the others and then adds words[0] to words[1].
static hipGraph_t explicitGraph(int* words, int branches = kBranches) {
  const hipGraph_t graph = newGraph();
  for (int i = 0; i < branches; ++i)
    addKernel(graph, {addKernel(graph, {}, meet, words)}, add, words + 1, words);
  return graph;
}

static hipGraph_t graphOfChildren(int* words) {
  const hipGraph_t graph = newGraph();
  for (const int branches : {1, kBranches - 1}) {
    hipGraphNode_t node;
    OK(hipGraphAddChildGraphNode(&node, graph, nullptr, 0, explicitGraph(words, branches)));
  }
  return graph;
}

static hipGraph_t capturedGraph(int* words) {
  hipStream_t streams[kBranches];
  hipEvent_t event;
  OK(hipEventCreate(&event));
  for (hipStream_t& stream : streams) OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(streams[0], hipStreamCaptureModeGlobal));
  OK(hipEventRecord(event, streams[0]));
  for (const hipStream_t stream : streams) {
    OK(hipStreamWaitEvent(stream, event));
    meet<<<1, 1, 0, stream>>>(words);
    add<<<1, 1, 0, stream>>>(words + 1, words);
  }
  for (const hipStream_t stream : streams) {
    OK(hipEventRecord(event, stream));
    OK(hipStreamWaitEvent(streams[0], event));
  }
  hipGraph_t graph;
  OK(hipStreamEndCapture(streams[0], &graph));
  return graph;
}

// Often enough to be replayed. The null stream's work comes before and after every branch.
static void check(hipGraph_t graph, int* words, const std::vector<int>& start, int expected) {
  hipGraphExec_t executable;
  hipStream_t stream;
  OK(hipStreamCreate(&stream));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  const int* initial = upload(start);
  for (int round = 0; round < 6; ++round) {
    OK(hipMemcpyAsync(words, initial, start.size() * sizeof(int), hipMemcpyDeviceToDevice));
    OK(hipGraphLaunch(executable, round % 2 ? stream : nullptr));
    EXPECT(download(words, 2)[1] == expected);
  }
  OK(hipGraphExecDestroy(executable));
}

// Layers wider than there are lanes, in which each node sums two of the layer before.
static void checkLattice() {
  constexpr int kWidth = 40, kLayers = 3;
  std::vector<int> start(2 + kWidth * kLayers);
  std::fill_n(&start[2], kWidth, 1);
  int* words = upload(start);
  const auto cell = [&](int layer, int i) { return words + 2 + layer * kWidth + i % kWidth; };
  const hipGraph_t graph = newGraph();
  std::vector<std::vector<hipGraphNode_t>> writers(kWidth);
  for (int layer = 1; layer < kLayers; ++layer) {
    std::vector<std::vector<hipGraphNode_t>> next(kWidth);
    for (int i = 0; i < kWidth; ++i) {
      for (const int source : {i, (i + 7) % kWidth})
        next[i].push_back(
            addKernel(graph, writers[source], add, cell(layer, i), cell(layer - 1, source)));
    }
    writers = next;
  }
  for (int i = 0; i < kWidth; ++i)
    addKernel(graph, writers[i], add, words + 1, cell(kLayers - 1, i));
  check(graph, words, start, kWidth << (kLayers - 1));
}

int main() {
  int* words = upload(std::vector<int>(2));
  for (const hipGraph_t graph :
       {explicitGraph(words), graphOfChildren(words), capturedGraph(words)})
    check(graph, words, {0, 0}, kBranches * kBranches);
  checkLattice();
  return pass();
}
