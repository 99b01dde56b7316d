// Streams, and the host functions and memory words that they order.
#include "api/call.h"
#include "core/base/stale_handle.h"
#include "core/devices/device_list.h"
#include "core/dispatch/transfers.h"
#include "core/graphs/capture.h"
#include "core/memory/value_operation.h"
#include "core/streams/stream_set.h"

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return call([&] {
    hipStream_t& result = cleared(stream);
    requireFlags(flags, hipStreamNonBlocking);
    const auto kind = flags ? Stream::Kind::NonBlocking : Stream::Kind::Blocking;
    result = StreamHandles::add(std::make_shared<Stream>(currentDevice(), kind, priority));
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  const Alias alias;
  return hipStreamCreateWithPriority(stream, flags, 0);
}

hipError_t hipStreamCreate(hipStream_t* stream) {
  const Alias alias;
  return hipStreamCreateWithPriority(stream, hipStreamDefault, 0);
}

hipError_t hipStreamDestroy(hipStream_t handle) {
  return release([&] {
    require(handle && handle != hipStreamLegacy && handle != hipStreamPerThread,
            hipErrorInvalidHandle);
    const std::shared_ptr<Stream> stream = unlessStale(StreamHandles::forget(handle), "stream");
    abandonCapture(*stream);
    streamsOf(stream->device()).retire(stream);
  });
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return call([&] {
    setIfWanted(least, Stream::kLeastPriority);
    setIfWanted(greatest, Stream::kGreatestPriority);
  });
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
  return call([&] {
    at(flags) = findStream(stream)->kind() == Stream::Kind::NonBlocking ? hipStreamNonBlocking
                                                                        : hipStreamDefault;
  });
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return call([&] { at(priority) = findStream(stream)->priority(); });
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device) {
  return call([&] { at(device) = findStream(stream)->device().ordinal(); });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  hipDevice_t device = -1;
  hipStreamGetDevice(stream, &device);
  return device;
}

// Every stream may use every multiprocessor.
hipError_t hipExtStreamGetCUMask(hipStream_t stream, uint32_t words, uint32_t* mask) {
  return call([&] {
    const uint32_t count = findStream(stream)->device().info().multiprocessors;
    require(mask && uint64_t{words} * 32 >= count);
    std::fill_n(mask, words, 0);
    for (uint32_t bit = 0; bit < count; ++bit) mask[bit / 32] |= 1u << bit % 32;
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return release(
      [&] { return streamOutsideCapture(stream)->query() ? hipSuccess : hipErrorNotReady; });
}

hipError_t hipStreamSynchronize(hipStream_t handle) {
  return release([&] {
    const std::shared_ptr<Stream> stream = streamOutsideCapture(handle);
    refuseIfUnsafeDuringCapture();
    stream->synchronize();
  });
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return call([&] {
    requireFlags(flags, hipEventWaitExternal);
    waitForEvent(*streamOrBadHandle(stream), event, flags);
  });
}

hipError_t hipStreamAddCallback(hipStream_t handle, hipStreamCallback_t callback, void* userData,
                                unsigned flags) {
  return call([&] {
    require(callback && flags == 0);
    const std::shared_ptr<Stream> stream = streamOutsideCapture(handle);
    stream->runOnHost(
        [=, &device = stream->device()] { callback(handle, device.fault(), userData); });
  });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* userData) {
  return call([&] { runOrCapture(*streamForWork(stream), hostOperation({function, userData})); });
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value,
                                unsigned comparison, uint32_t mask) {
  return call([&] {
    waitForValue(stream, {ValueOperation::Kind::Wait, address, 4, value, comparison, mask});
  });
}

hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value,
                                unsigned comparison, uint64_t mask) {
  return call([&] {
    waitForValue(stream, {ValueOperation::Kind::Wait, address, 8, value, comparison, mask});
  });
}

hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value,
                                 unsigned flags) {
  return call([&] { writeValue(stream, address, value, 4, flags); });
}

hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value,
                                 unsigned flags) {
  return call([&] { writeValue(stream, address, value, 8, flags); });
}

hipError_t hipStreamBatchMemOp(hipStream_t stream, unsigned count, hipStreamBatchMemOpParams* steps,
                               unsigned flags) {
  return call([&] { runOrCapture(*streamForWork(stream), valuesOperation(steps, count, flags)); });
}
