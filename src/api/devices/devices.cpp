// Choosing, configuring and resetting devices, and access between them.
#include "api/call.h"
#include "core/devices/contexts.h"
#include "core/devices/device_list.h"
#include "core/devices/properties.h"
#include "core/dispatch/device_control.h"

hipError_t hipInit(unsigned flags) {
  return call([&] {
    require(flags == 0);
    devices();
  });
}

hipError_t hipDriverGetVersion(int* version) {
  return call([&] { at(version) = HIP_VERSION; });
}

hipError_t hipRuntimeGetVersion(int* version) {
  const Alias alias;
  return hipDriverGetVersion(version);
}

hipError_t hipGetDeviceCount(int* count) {
  return call([&] {
    int& result = cleared(count);
    result = static_cast<int>(devices().size());
  });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return call([&] { at(device) = deviceAt(ordinal).ordinal(); });
}

hipError_t hipGetDevice(int* device) {
  return call([&] { at(device) = currentDevice().ordinal(); });
}

// Destructors choose a device before they free its memory.
hipError_t hipSetDevice(int device) {
  return release([&] { setCurrentDevice(deviceAt(device)); });
}

hipError_t hipSetValidDevices(int* ordinals, int count) {
  return call([&] {
    require(count >= 0 && (ordinals || count == 0) && size_t(count) <= devices().size());
    for (int ordinal : std::span(ordinals, count)) deviceAt(ordinal);
    setDefaultDevice(count ? ordinals[0] : 0);
  });
}

hipError_t hipDeviceSynchronize() {
  return release([&] { synchronizeDevice(currentDevice()); });
}

hipError_t hipDeviceReset() {
  return release([&] { resetDevice(currentDevice()); });
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return call([&] { currentDevice().preferences().flags = checkedDeviceFlags(flags); });
}

// HIP ignores the flags that are not about scheduling.
hipError_t hipGetDeviceFlags(unsigned* flags) {
  return call([&] { at(flags) = currentDevice().preferences().flags & hipDeviceScheduleMask; });
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
  return call([&] {
    require(static_cast<unsigned>(config) <= hipFuncCachePreferEqual);
    currentDevice().preferences().cacheConfig = config;
  });
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) {
  return call([&] { at(config) = currentDevice().preferences().cacheConfig; });
}

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
  return call([&] {
    require(static_cast<unsigned>(config) <= hipSharedMemBankSizeEightByte);
    currentDevice().preferences().sharedConfig = config ? config : hipSharedMemBankSizeFourByte;
  });
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
  return call([&] { at(config) = currentDevice().preferences().sharedConfig; });
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return call([&] { setLimit(currentDevice(), limit, value); });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return call([&] { at(value) = limitOf(currentDevice(), limit); });
}

hipError_t hipDeviceCanAccessPeer(int* result, int device, int peer) {
  return call([&] { at(result) = canAccess(deviceAt(device), deviceAt(peer)); });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return call([&] {
    require(flags == 0);
    require(&deviceAt(peer) != &currentDevice(), hipErrorInvalidDevice);
    require(canAccess(currentDevice(), deviceAt(peer)), hipErrorPeerAccessUnsupported);
    require(currentDevice().setPeerAccess(deviceAt(peer), true), hipErrorPeerAccessAlreadyEnabled);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return release([&] {
    require(currentDevice().setPeerAccess(deviceAt(peer), false), hipErrorPeerAccessNotEnabled);
  });
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer) {
  return call([&] {
    require(value && static_cast<unsigned>(attribute) <= hipDevP2PAttrHipArrayAccessSupported);
    require(device != peer, hipErrorInvalidDevice);
    const bool reaches = canAccess(deviceAt(device), deviceAt(peer));
    if (attribute == hipDevP2PAttrPerformanceRank) {
      *value = 0;
    } else {
      *value =
          reaches && (attribute != hipDevP2PAttrNativeAtomicSupported || deviceAt(device).isHost());
    }
  });
}
