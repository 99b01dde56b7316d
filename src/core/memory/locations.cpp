#include "core/memory/locations.h"

#include "core/devices/device_list.h"

namespace chip::core {

Device& deviceOf(const hipMemLocation& location, hipError_t ifInvalid) {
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

}  // namespace chip::core
