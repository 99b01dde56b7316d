// Advice and prefetches for managed memory, and reading them back.
#include <algorithm>

#include "api/call.h"
#include "core/graphs/capture.h"
#include "core/memory/hints.h"

namespace {

void writeRangeAttribute(void* data, size_t dataBytes, hipMemRangeAttribute attribute,
                         const Advice::Hints& hints) {
  require(data && dataBytes &&
          (attribute == hipMemRangeAttributeAccessedBy ? dataBytes % 4 == 0 : dataBytes == 4));
  const std::span<int> values(static_cast<int*>(data), dataBytes / 4);
  if (attribute == hipMemRangeAttributeAccessedBy) {
    std::ranges::fill(values, hipInvalidDeviceId);
    std::copy_n(hints.accessedBy.begin(), std::min(values.size(), hints.accessedBy.size()),
                values.begin());
  } else if (attribute == hipMemRangeAttributeReadMostly) {
    values[0] = hints.readMostly;
  } else if (attribute == hipMemRangeAttributePreferredLocation) {
    values[0] = hints.preferredLocation;
  } else if (attribute == hipMemRangeAttributeLastPrefetchLocation) {
    values[0] = hints.lastPrefetch;
  } else {
    require(attribute == hipMemRangeAttributeCoherencyMode);
    values[0] = hints.coarseGrained ? hipMemRangeCoherencyModeCoarseGrain
                                    : hipMemRangeCoherencyModeFineGrain;
  }
}

}  // namespace

hipError_t hipMemPrefetchAsync(const void* start, size_t bytes, int device, hipStream_t stream) {
  return call([&] {
    require(start && bytes);
    prefetch(*streamForWork(stream), start, bytes, device);
  });
}

hipError_t hipMemAdvise(const void* start, size_t bytes, hipMemoryAdvise advice, int device) {
  return call([&] { advise(start, bytes, advice, device); });
}

hipError_t hipMemRangeGetAttributes(void** data, size_t* dataBytes,
                                    hipMemRangeAttribute* attributes, size_t count,
                                    const void* start, size_t bytes) {
  return call([&] {
    require(data && dataBytes && attributes && count);
    const Advice::Hints hints =
        hintsFor(start, bytes, count == 1 && *attributes == hipMemRangeAttributeCoherencyMode);
    for (size_t i = 0; i < count; ++i)
      writeRangeAttribute(data[i], dataBytes[i], attributes[i], hints);
  });
}

hipError_t hipMemRangeGetAttribute(void* data, size_t dataBytes, hipMemRangeAttribute attribute,
                                   const void* start, size_t bytes) {
  const Alias alias;
  return hipMemRangeGetAttributes(&data, &dataBytes, &attribute, 1, start, bytes);
}

// Managed memory is always open to the host and to every stream, which is all that this can grant.
hipError_t hipStreamAttachMemAsync(hipStream_t handle, void* start, size_t bytes, unsigned flags) {
  return call([&] {
    const bool isNull = streamForWork(handle)->kind() == Stream::Kind::Null;
    require(flags == hipMemAttachGlobal || flags == hipMemAttachHost ||
            (flags == hipMemAttachSingle && !isNull));
    checkAttachable(start, bytes);
  });
}
