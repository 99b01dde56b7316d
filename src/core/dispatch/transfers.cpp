#include "core/dispatch/transfers.h"

#include "core/graphs/capture.h"
#include "core/memory/staging.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

bool syncsCopies(const Region& side) {
  const AllocationPtr allocation = findAllocation(side.start);
  return allocation && (allocation->syncsCopies || allocation->kind == backend::MemoryKind::Shared);
}

}  // namespace

void copyBlocking(const CopyOperation& operation, hipStream_t handle) {
  const std::shared_ptr<Stream> stream = streamOutsideCapture(handle);
  const Copy& copy = operation.copy;
  // The null stream of the memory's own device comes first too, whichever device is current.
  for (const Region& side : {copy.to, copy.from}) {
    if (stream->kind() == Stream::Kind::Null && side.isOnDevice() &&
        side.owner != &stream->device())
      streamsOf(*side.owner).drainBlocking();
  }
  // As in HIP and CUDA, the host does not wait for a copy within one device.
  const bool isWithinDevice = copy.to.isOnDevice() && copy.from.isOnDevice() &&
                              copy.to.owner == &stream->device() &&
                              copy.from.owner == copy.to.owner;
  const bool isUpload = copy.from.kind == Region::Kind::Pageable && copy.to.isOnDevice();
  if (isUpload && !handle && !syncsCopies(copy.to) && tryToUploadEarly(*stream, copy))
    return stream->device().concludeWait();
  const bool waits = handle || !isWithinDevice || syncsCopies(copy.to) || syncsCopies(copy.from);
  waits ? copyAndWait(*stream, copy) : enqueueCopy(*stream, copy);
}

void copyInStream(const CopyOperation& operation, hipStream_t handle) {
  const std::shared_ptr<Stream> stream = streamForWork(handle);
  if (stream->isCapturing) return capture(*stream, operation);
  // As in HIP and CUDA, a copy from host to host is done on return, even if both sides are pinned.
  operation.parameters.kind == hipMemcpyHostToHost ? copyAndWait(*stream, operation.copy)
                                                   : copyAsync(*stream, operation.copy);
}

void fillInStream(const Fill& fill, hipStream_t stream) {
  runOrCapture(*streamForWork(stream), FillOperation{fill});
}

void fillBlocking(const Fill& fill) {
  const std::shared_ptr<Stream> stream = streamOutsideCapture(nullptr);
  if (isEmpty(fill.extent)) return;
  enqueueFill(*stream, fill);
  const AllocationPtr allocation = findAllocation(fill.to.start);
  const bool isOwnDeviceMemory = allocation && allocation->kind == backend::MemoryKind::Device &&
                                 fill.to.owner == &stream->device();
  if (!isOwnDeviceMemory || allocation->syncsCopies) stream->synchronize();
}

void waitForValue(hipStream_t handle, const ValueOperation& wait) {
  wait.check();
  wait.enqueue(*streamOutsideCapture(handle));
}

void writeValue(hipStream_t handle, void* address, uint64_t value, size_t bytes, unsigned flags) {
  require(flags == 0);
  runOrCapture(*streamForWork(handle),
               FillOperation{checkedFill({address}, {bytes, 1, 1}, value, bytes)});
}

}  // namespace chip::core
