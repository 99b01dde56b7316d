#include <hip/hip_runtime.h>

#include "bench/host/driver.h"

namespace bench {
namespace {

__global__ void empty() {}
__global__ void step(unsigned* word, unsigned term) {
  *word = *word * contract::kStepFactor + term;
}
__global__ void stepInFirst(unsigned* word, unsigned term) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *word = *word * contract::kStepFactor + term;
}
__global__ void hop(void** cursor) { *cursor = *static_cast<void**>(*cursor); }

}  // namespace

HipLane::HipLane(bool isNullStream) {
  if (!isNullStream) must(hipStreamCreate(&stream));
  must(hipEventCreate(&event_));
  must(hipMalloc(&word_, sizeof *word_));
  must(hipMemsetAsync(word_, 0, sizeof *word_, stream));
}

HipLane::~HipLane() {
  if (graph_) hipGraphExecDestroy(graph_);
  hipFree(word_);
  hipEventDestroy(event_);
  if (stream) hipStreamDestroy(stream);
}

void HipLane::launchEmpty(int count) {
  for (int i = 0; i < count; ++i) empty<<<1, 1, 0, stream>>>();
}

void HipLane::submitSteps(int count) {
  for (int term = 0; term < count; ++term) step<<<1, 1, 0, stream>>>(word_, term);
}

void HipLane::launchTunedSteps(int count) {
  for (int term = 0; term < count; ++term) stepInFirst<<<16, 256, 0, stream>>>(word_, term);
  expectSteps(count);
}

void HipLane::launchHops(void** cursor, int count) {
  for (int i = 0; i < count; ++i) hop<<<1, 1, 0, stream>>>(cursor);
}

void HipLane::record(int count) {
  for (int i = 0; i < count; ++i) must(hipEventRecord(event_, stream));
}

void HipLane::wait() { must(hipStreamSynchronize(stream)); }

void HipLane::captureSteps(int count) {
  hipGraph_t graph = nullptr;
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  submitSteps(graphSteps_ = count);
  must(hipStreamEndCapture(stream, &graph));
  if (graph_) must(hipGraphExecDestroy(graph_));
  must(hipGraphInstantiateWithFlags(&graph_, graph, 0));
  must(hipGraphDestroy(graph));
}

void HipLane::replay() {
  must(hipGraphLaunch(graph_, stream));
  expectSteps(graphSteps_);
}

unsigned HipLane::word() {
  unsigned value = 0;
  must(hipGetLastError());
  must(hipMemcpyWithStream(&value, word_, sizeof value, hipMemcpyDeviceToHost, stream));
  return value;
}

}  // namespace bench
