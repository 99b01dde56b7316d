// Stream-ordered allocation, and the memory of graphs.
#include "api/call.h"
#include "api/memory_nodes.h"
#include "api/submit.h"
#include "core/ipc/shared_memory.h"
#include "core/memory/malloc.h"
#include "core/memory/pool.h"
#include "core/runtime.h"

namespace {

Device& deviceOf(const hipMemLocation& location, hipError_t ifInvalid = hipErrorInvalidValue) {
  require(location.type == hipMemLocationTypeDevice);
  return deviceAt(location.id, ifInvalid);
}

Device& deviceOf(const hipMemPoolProps& properties) {
  require(properties.allocType == hipMemAllocationTypePinned);
  require(properties.handleTypes <= hipMemHandleTypePosixFileDescriptor);
  return deviceOf(properties.location);
}

void checkAccess(Device& owner, std::span<const hipMemAccessDesc> list) {
  for (const hipMemAccessDesc& access : list) {
    Device& device = deviceOf(access.location, hipErrorInvalidDevice);
    const bool grants = access.flags != hipMemAccessFlagsProtNone;
    require(!grants || access.flags == hipMemAccessFlagsProtRead ||
            access.flags == hipMemAccessFlagsProtReadWrite);
    require(grants ? device.reaches(owner, backend::MemoryKind::Device) : &device != &owner,
            hipErrorInvalidDevice);
  }
}

void* allocateFrom(MemoryPool& pool, size_t bytes, Stream& stream) {
  if (bytes == 0) return nullptr;
  if (!stream.isCapturing) return pool.allocate(bytes, stream);
  const hipMemLocation location{hipMemLocationTypeDevice, pool.device().ordinal()};
  const AllocateOperation operation = allocateOperation(
      {.poolProps = {.allocType = hipMemAllocationTypePinned, .location = location},
       .bytesize = bytes});
  capture(stream, operation);
  return operation.memory->start();
}

bool isSwitch(hipMemPoolAttr attribute) { return attribute < hipMemPoolAttrReleaseThreshold; }

}  // namespace

AllocateOperation chip::api::allocateOperation(const hipMemAllocNodeParams& parameters) {
  require(parameters.bytesize > 0 && (parameters.accessDescs || parameters.accessDescCount == 0) &&
          parameters.accessDescCount <= devices().size());
  Device& device = deviceOf(parameters.poolProps);
  if (parameters.poolProps.handleTypes != hipMemHandleTypeNone)
    refuse(hipErrorNotSupported, "a graph's memory cannot be shared between processes");
  const std::span access(parameters.accessDescs, parameters.accessDescCount);
  checkAccess(device, access);
  return {GraphMemory::make(device, parameters.bytesize),
          parameters.poolProps,
          parameters.bytesize,
          {access.begin(), access.end()}};
}

FreeOperation chip::api::freeOperation(void* pointer) {
  FreeOperation operation{freeableAt(pointer)->graphMemory.lock()};
  if (!operation.memory)
    refuse(hipErrorInvalidValue, "a graph can free only what a graph allocated");
  return operation;
}

hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t handle) {
  return call([&] {
    void*& result = cleared(pointer);
    const std::shared_ptr<Stream> stream = streamOrBadHandle(handle);
    result = allocateFrom(*MemoryPool::currentOf(stream->device()), bytes, *stream);
  });
}

hipError_t hipMallocFromPoolAsync(void** pointer, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  return call([&] {
    void*& result = cleared(pointer);
    result = allocateFrom(*PoolHandles::get(pool), bytes, *streamOrBadHandle(stream));
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t handle) {
  return release([&] {
    const std::shared_ptr<Stream> stream = streamOrBadHandle(handle);
    if (!pointer) return;
    stream->isCapturing ? capture(*stream, freeOperation(pointer))
                        : freeMemoryAfter(freeableAt(pointer), *stream);
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return call([&] {
    hipMemPool_t& result = cleared(pool);
    Device& device = deviceOf(at(properties));
    const bool isShareable = properties->handleTypes != hipMemHandleTypeNone;
    if (isShareable) sharingOf(device);
    result = MemoryPool::create(device, properties->maxSize, {isShareable ? randomNumber() : 0});
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return release([&] { MemoryPool::destroy(pool); });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return call([&] { at(pool) = MemoryPool::defaultOf(deviceAt(device))->handle(); });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) {
  return call(
      [&] { at(pool) = MemoryPool::currentOf(deviceAt(device, hipErrorInvalidValue))->handle(); });
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t handle) {
  return call([&] {
    const std::shared_ptr<MemoryPool> pool = PoolHandles::get(handle);
    require(&pool->device() == &deviceAt(device, hipErrorInvalidValue));
    pool->makeCurrent();
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytes) {
  return release([&] { PoolHandles::get(pool)->trimTo(bytes); });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return call([&] {
    require(value);
    PoolHandles::get(pool)->setAttribute(attribute, isSwitch(attribute)
                                                        ? *static_cast<int*>(value) != 0
                                                        : *static_cast<uint64_t*>(value));
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return call([&] {
    const uint64_t result = PoolHandles::get(pool)->attribute(attribute);
    if (isSwitch(attribute)) {
      at(static_cast<int*>(value)) = static_cast<int>(result);
    } else {
      at(static_cast<uint64_t*>(value)) = result;
    }
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t handle, const hipMemAccessDesc* list, size_t count) {
  return call([&] {
    const std::shared_ptr<MemoryPool> pool = PoolHandles::get(handle);
    require(list || count == 0);
    require(count <= devices().size(), hipErrorInvalidDevice);
    checkAccess(pool->device(), {list, count});
    for (const hipMemAccessDesc& access : std::span(list, count))
      pool->setAccess(deviceOf(access.location), access.flags);
  });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t pool,
                               hipMemLocation* location) {
  return call([&] { at(flags) = PoolHandles::get(pool)->access(deviceOf(at(location))); });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute,
                                         void* value) {
  return call([&] {
    at(static_cast<uint64_t*>(value)) = GraphMemory::statistic(deviceAt(device), attribute);
  });
}

hipError_t hipDeviceSetGraphMemAttribute(int ordinal, hipGraphMemAttributeType attribute,
                                         void* value) {
  return call([&] {
    const Device& device = deviceAt(ordinal);
    require(attribute == hipGraphMemAttrUsedMemHigh || attribute == hipGraphMemAttrReservedMemHigh);
    require(at(static_cast<uint64_t*>(value)) == 0);
    GraphMemory::resetPeak(device, attribute);
  });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return release([&] { deviceAt(device).releaseUnusedMemory(); });
}
