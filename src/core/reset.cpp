#include "core/reset.h"

#include "core/graphs/capture.h"
#include "core/kernels/registry.h"
#include "core/memory/allocation.h"
#include "core/memory/pool.h"
#include "core/memory/texture.h"
#include "core/streams/event.h"

namespace chip::core {

void resetDevice(Device& device) {
  abandonCaptures(device);
  device.streams().cancelValueWaits();
  device.streams().drain();
  device.services().reset();

  const auto isOurs = [&](auto& object) { return &object.device() == &device; };
  StreamHandles::removeIf(isOurs);
  EventHandles::removeIf(isOurs);
  destroyTexturesOf(device);
  ArrayHandles::removeIf(isOurs);
  MipmapHandles::removeIf(isOurs);
  forgetAllocationsOf(device);
  MemoryPool::resetAll(device);

  device.startAfresh();
  restoreManagedVariables(device);
  device.releaseUnusedMemory();
}

}  // namespace chip::core
