#include "core/graphs/capture.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/thread_state.h"

namespace chip::core {
namespace {

struct Capture {
  uint64_t id;
  hipStreamCaptureMode mode;
  uint64_t thread;
  const Stream* origin;
  Graph* graph;
  bool ownsGraph;
  std::shared_ptr<Graph> child;  // the same graph, if a node owns it and might end first
  bool isInvalid = false;
  // Each stream that has joined, with the nodes that its next one will depend on.
  std::map<std::shared_ptr<Stream>, std::vector<hipGraphNode_t>> frontiers;
};

struct Captures : std::map<uint64_t, Capture> {};
Captures& captures() { return immortal<Captures>(); }

// Lets every call skip the lock while nothing is being captured.
std::atomic<size_t> activeCaptures = 0;

Capture* findCapture(Stream& stream) {
  if (!stream.isCapturing) return nullptr;
  for (auto& [id, capture] : captures()) {
    if (capture.frontiers.contains(stream.shared_from_this())) return &capture;
  }
  return nullptr;
}

Capture* findCapture(uint64_t id) {
  const auto found = captures().find(id);
  return found == captures().end() ? nullptr : &found->second;
}

Capture& validCaptureOf(Stream& stream) {
  Capture* capture = findCapture(stream);
  require(capture, hipErrorIllegalState);
  require(!capture->isInvalid, hipErrorStreamCaptureInvalidated);
  return *capture;
}

std::vector<hipGraphNode_t>& frontierOf(Capture& capture, Stream& stream) {
  stream.isCapturing = true;
  return capture.frontiers[stream.shared_from_this()];
}

void merge(std::vector<hipGraphNode_t>& frontier, std::span<const hipGraphNode_t> nodes) {
  for (hipGraphNode_t node : nodes) {
    if (!std::ranges::count(frontier, node)) frontier.push_back(node);
  }
}

[[noreturn]] void invalidate(Capture& capture, hipError_t code) {
  capture.isInvalid = true;
  refuse(code);
}

template <class Predicate>
void invalidateWhere(Predicate concerns, hipError_t code) {
  if (activeCaptures == 0) return;
  const auto lock = lockGraphs();
  bool any = false;
  for (auto& [id, capture] : captures()) {
    if (concerns(capture)) any = capture.isInvalid = true;
  }
  require(!any, code);
}

template <class Predicate>
bool hasStream(const Capture& capture, Predicate matches) {
  return std::ranges::any_of(capture.frontiers,
                             [&](const auto& entry) { return matches(*entry.first); });
}

bool ordersWithNull(const Capture& capture, const Stream& null) {
  return hasStream(capture, [&](const Stream& stream) {
    return stream.kind() == Stream::Kind::Blocking && &stream.device() == &null.device();
  });
}

// Whether all the work of the streams that were forked leads to the origin's end.
bool isJoined(Capture& capture, Stream& origin) {
  const auto nodesOf = [&](const std::vector<hipGraphNode_t>& frontier) {
    return capture.graph->ownNodes(frontier.data(), frontier.size());
  };
  if (capture.frontiers.size() == 1) return true;
  std::unordered_set<hipGraphNode_t> joined;
  for (std::vector<Node*> pending = nodesOf(frontierOf(capture, origin)); !pending.empty();) {
    const Node* node = pending.back();
    pending.pop_back();
    if (joined.insert(node->handle).second)
      pending.insert(pending.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return std::ranges::all_of(capture.frontiers, [&](const auto& entry) {
    return std::ranges::all_of(entry.second,
                               [&](hipGraphNode_t node) { return joined.contains(node); });
  });
}

void finish(Capture& capture, bool keepsGraph) {
  for (const auto& [stream, frontier] : capture.frontiers) stream->isCapturing = false;
  capture.graph->isCapturedInto = false;
  if (!keepsGraph && capture.ownsGraph) delete capture.graph;
  captures().erase(uint64_t{capture.id});
  --activeCaptures;
}

template <class Predicate>
void abandonWhere(Predicate matches) {
  const auto lock = lockGraphs();
  for (auto entry = captures().begin(); entry != captures().end();) {
    Capture& capture = entry++->second;
    if (matches(capture)) finish(capture, false);
  }
}

}  // namespace

void beginCapture(Stream& stream, hipStreamCaptureMode mode, hipGraph_t graph,
                  const hipGraphNode_t* dependencies, size_t count) {
  require(static_cast<unsigned>(mode) <= hipStreamCaptureModeRelaxed);
  require(stream.kind() != Stream::Kind::Null, hipErrorStreamCaptureUnsupported);
  const auto lock = lockGraphs();
  require(!stream.isCapturing, hipErrorIllegalState);
  Graph& target = graph ? Graph::at(graph) : *new Graph;
  target.ownNodes(dependencies, count);
  require(!target.isCapturedInto);
  target.isCapturedInto = true;
  static uint64_t lastId = 0;
  ++lastId;
  Capture& capture =
      captures()[lastId] = {lastId, mode, thisThread().number, &stream, &target, !graph};
  capture.child = target.weak_from_this().lock();
  frontierOf(capture, stream).assign(dependencies, dependencies + count);
  ++activeCaptures;
}

hipGraph_t endCapture(Stream& stream) {
  const auto lock = lockGraphs();
  Capture* capture = findCapture(stream);
  require(capture, hipErrorIllegalState);
  if (capture->origin != &stream) invalidate(*capture, hipErrorStreamCaptureUnmatched);
  require(capture->mode == hipStreamCaptureModeRelaxed || capture->thread == thisThread().number,
          hipErrorStreamCaptureWrongThread);
  const hipError_t outcome = capture->isInvalid           ? hipErrorStreamCaptureInvalidated
                             : isJoined(*capture, stream) ? hipSuccess
                                                          : hipErrorStreamCaptureUnjoined;
  hipGraph_t graph = capture->graph->handle();
  finish(*capture, outcome == hipSuccess);
  require(outcome == hipSuccess, outcome);
  return graph;
}

CaptureInfo captureInfo(Stream& stream) {
  if (activeCaptures == 0) return {};
  const auto lock = lockGraphs();
  if (stream.kind() == Stream::Kind::Null) {
    for (const auto& [id, capture] : captures())
      require(!ordersWithNull(capture, stream), hipErrorStreamCaptureImplicit);
  }
  Capture* capture = findCapture(stream);
  if (!capture) return {};
  if (capture->isInvalid) return {hipStreamCaptureStatusInvalidated, capture->id};
  return {hipStreamCaptureStatusActive, capture->id, capture->graph->handle(),
          frontierOf(*capture, stream)};
}

void updateCaptureDependencies(Stream& stream, const hipGraphNode_t* nodes, size_t count,
                               bool replace) {
  const auto lock = lockGraphs();
  Capture& capture = validCaptureOf(stream);
  capture.graph->ownNodes(nodes, count);
  // The nodes may be the very list that captureInfo gave out.
  std::vector<hipGraphNode_t> frontier =
      replace ? std::vector<hipGraphNode_t>() : frontierOf(capture, stream);
  merge(frontier, {nodes, count});
  frontierOf(capture, stream) = std::move(frontier);
}

void abandonCaptures(const Device& device) {
  abandonWhere([&](const Capture& capture) {
    return hasStream(capture, [&](const Stream& stream) { return &stream.device() == &device; });
  });
}

void abandonCapture(const Stream& stream) {
  if (stream.isCapturing)
    abandonWhere([&](const Capture& capture) { return capture.origin == &stream; });
}

void capture(Stream& stream, Operation operation) {
  const auto lock = lockGraphs();
  Capture& active = validCaptureOf(stream);
  std::vector<hipGraphNode_t>& frontier = frontierOf(active, stream);
  frontier = {
      active.graph
          ->add(std::move(operation), active.graph->ownNodes(frontier.data(), frontier.size()))
          .handle};
}

void recordEvent(Stream& stream, hipEvent_t handle, bool isExternal) {
  const std::shared_ptr<Event> event = EventHandles::get(handle);
  if (!stream.isCapturing) return event->record(stream);
  if (isExternal) return capture(stream, RecordOperation{handle, event});
  const auto lock = lockGraphs();
  Capture& active = validCaptureOf(stream);
  event->recordInCapture({active.id, frontierOf(active, stream)});
}

void waitForEvent(Stream& stream, hipEvent_t handle, bool isExternal) {
  const std::shared_ptr<Event> event = EventHandles::get(handle);
  const Event::Captured captured = event->captured();
  if (!captured.capture && !stream.isCapturing) return stream.waitFor(event->point());
  if (isExternal && stream.isCapturing) return capture(stream, WaitOperation{handle, event});
  const bool isPending = !event->point().reached();
  const auto lock = lockGraphs();
  Capture* source = findCapture(captured.capture);
  Capture* own = findCapture(stream);
  if (own && isPending) invalidate(*own, hipErrorStreamCaptureIsolation);
  if (!source) return;
  if (stream.kind() == Stream::Kind::Null) invalidate(*source, hipErrorStreamCaptureImplicit);
  if (own && own != source) {
    own->isInvalid = true;
    invalidate(*source, hipErrorStreamCaptureMerge);
  }
  merge(frontierOf(*source, stream), captured.nodes);
  require(!source->isInvalid, hipErrorStreamCaptureInvalidated);
}

std::shared_ptr<Stream> streamForWork(hipStream_t handle) {
  std::shared_ptr<Stream> stream = findStream(handle);
  if (stream->kind() == Stream::Kind::Null) {
    invalidateWhere([&](const Capture& capture) { return ordersWithNull(capture, *stream); },
                    hipErrorStreamCaptureImplicit);
  }
  return stream;
}

std::shared_ptr<Stream> streamOutsideCapture(hipStream_t handle) {
  std::shared_ptr<Stream> stream = streamForWork(handle);
  if (stream->isCapturing) {
    invalidateWhere([&](const Capture& capture) { return &capture == findCapture(*stream); },
                    hipErrorStreamCaptureUnsupported);
  }
  return stream;
}

void refuseIfUnsafeDuringCapture() {
  const auto forbids = [](const Capture& capture) {
    const ThreadState& thread = thisThread();
    if (thread.captureMode == hipStreamCaptureModeRelaxed) return false;
    if (capture.thread == thread.number) return capture.mode != hipStreamCaptureModeRelaxed;
    return thread.captureMode == hipStreamCaptureModeGlobal &&
           capture.mode == hipStreamCaptureModeGlobal;
  };
  invalidateWhere(forbids, hipErrorStreamCaptureUnsupported);
}

void refuseIfCapturing(const Device& device) {
  const auto isOnDevice = [&](const Stream& stream) { return &stream.device() == &device; };
  invalidateWhere([&](const Capture& capture) { return hasStream(capture, isOnDevice); },
                  hipErrorStreamCaptureUnsupported);
}

void refuseIfCaptured(const Event& event) {
  invalidateWhere([&](const Capture& capture) { return capture.id == event.captured().capture; },
                  hipErrorCapturedEvent);
}

std::shared_ptr<Stream> streamOrBadHandle(hipStream_t handle) {
  require(!handle || handle == hipStreamLegacy || handle == hipStreamPerThread ||
              StreamHandles::find(handle),
          hipErrorInvalidHandle);
  return streamForWork(handle);
}

void runOrCapture(Stream& stream, Operation operation) {
  stream.isCapturing ? capture(stream, std::move(operation)) : enqueue(stream, operation);
}

}  // namespace chip::core
