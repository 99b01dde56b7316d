// Device properties and attributes.
#include <algorithm>

#include "api/call.h"
#include "core/devices/attributes.h"
#include "core/devices/device_list.h"
#include "core/devices/properties.h"
#include "core/kernels/amd_identity.h"

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const void* caller = __builtin_return_address(0);
  return call([&] { at(properties) = propertiesOf(deviceAt(device), amdTargetSeenBy(caller)); });
}

hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* wanted) {
  return call([&] { at(device) = closestDevice(at(wanted)); });
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  const void* caller = __builtin_return_address(0);
  return call([&] {
    const hipDeviceProp_t properties = propertiesOf(deviceAt(device), amdTargetSeenBy(caller));
    require(major && minor);
    *major = properties.major;
    *minor = properties.minor;
  });
}

hipError_t hipDeviceGetName(char* name, int length, hipDevice_t device) {
  return call([&] {
    const std::string& text = deviceAt(device).info().name;
    require(name && length > 0);
    name[text.copy(name, length - 1)] = '\0';
  });
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return call([&] { at(uuid) = propertiesOf(deviceAt(device)).uuid; });
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
  return call([&] { at(bytes) = deviceAt(device).info().memoryBytes; });
}

hipError_t hipDeviceGetPCIBusId(char* id, int length, int device) {
  return call([&] {
    const hipDeviceProp_t has = propertiesOf(deviceAt(device));
    require(id && length > 0);
    require(std::snprintf(id, length, "%04x:%02x:%02x.0", has.pciDomainID, has.pciBusID,
                          has.pciDeviceID) < length);
  });
}

hipError_t hipDeviceGetByPCIBusId(int* ordinal, const char* id) {
  return call([&] {
    int domain = 0, bus = 0, slot = 0;
    require(ordinal && id);
    if (std::sscanf(id, "%x:%x:%x", &domain, &bus, &slot) != 3) {
      domain = 0;
      require(std::sscanf(id, "%x:%x", &bus, &slot) == 2);
    }
    const auto found = std::ranges::find_if(devices(), [&](const Device* device) {
      const hipDeviceProp_t has = propertiesOf(*device);
      return has.pciDomainID == domain && has.pciBusID == bus && has.pciDeviceID == slot;
    });
    require(found != devices().end());
    *ordinal = (*found)->ordinal();
  });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const void* caller = __builtin_return_address(0);
  return call([&] {
    // These two give the address of a register that only AMD's GPUs have.
    if (attribute == hipDeviceAttributeHdpMemFlushCntl ||
        attribute == hipDeviceAttributeHdpRegFlushCntl) {
      deviceAt(device);
      at(reinterpret_cast<void**>(value)) = nullptr;
      return;
    }
    const uint64_t number = attributeOf(deviceAt(device), attribute, amdTargetSeenBy(caller));
    at(value) = static_cast<int>(std::min<uint64_t>(number, INT_MAX));
  });
}
