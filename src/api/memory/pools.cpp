// Stream-ordered allocation, and the memory of graphs.
#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/dispatch/allocations.h"
#include "core/graphs/capture.h"
#include "core/memory/device_allocator.h"
#include "core/memory/locations.h"
#include "core/memory/pool.h"
#include "core/memory/shared_memory.h"

namespace {

bool isSwitch(hipMemPoolAttr attribute) { return attribute < hipMemPoolAttrReleaseThreshold; }

}  // namespace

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
    freeInStream(pointer, *stream);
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
  return release([&] { allocatorOf(deviceAt(device)).releaseUnusedMemory(); });
}
