// Stream capture: while it lasts, what is submitted to a stream becomes nodes of a graph.
#pragma once

#include "core/graphs/graph.h"

namespace chip::core {

struct CaptureInfo {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  uint64_t id = 0;
  hipGraph_t graph = nullptr;
  // What the next node will depend on. It lasts until the stream's capture changes.
  std::span<const hipGraphNode_t> dependencies;
};

// With no graph, it makes one.
void beginCapture(Stream& stream, hipStreamCaptureMode mode, hipGraph_t graph = nullptr,
                  const hipGraphNode_t* dependencies = nullptr, size_t count = 0);
hipGraph_t endCapture(Stream& stream);
CaptureInfo captureInfo(Stream& stream);
void updateCaptureDependencies(Stream& stream, const hipGraphNode_t* nodes, size_t count,
                               bool replace);
// These end the captures that have a stream of the device, or that began on this stream.
void abandonCaptures(const Device& device);
void abandonCapture(const Stream& stream);

// The stream must be capturing.
void capture(Stream& stream, Operation operation);

// These work whether or not anything is capturing. An external event becomes a node of its own.
void recordEvent(Stream& stream, hipEvent_t event, bool isExternal);
void waitForEvent(Stream& stream, hipEvent_t event, bool isExternal);

// Each refusal below also invalidates the captures that it concerns.

// The stream for a call that a capture can record. Refuses the null stream while a blocking stream
// is capturing, as it would synchronise with that stream.
std::shared_ptr<Stream> streamForWork(hipStream_t handle);
// The stream for a call that no capture can record, such as one that waits.
std::shared_ptr<Stream> streamOutsideCapture(hipStream_t handle);
// For calls like hipMalloc, which the capture modes forbid to some threads.
void refuseIfUnsafeDuringCapture();
void refuseIfCapturing(const Device& device);
void refuseIfCaptured(const Event& event);

// As streamForWork, for the few calls to which a stale stream is hipErrorInvalidHandle.
std::shared_ptr<Stream> streamOrBadHandle(hipStream_t handle);
void runOrCapture(Stream& stream, Operation operation);

}  // namespace chip::core
