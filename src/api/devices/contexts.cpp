// Contexts.
#include "core/devices/contexts.h"
#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/dispatch/device_control.h"

hipError_t hipCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) {
  return call([&] {
    hipCtx_t& result = cleared(context);
    result = createContext(deviceAt(device), flags);
  });
}

hipError_t hipCtxDestroy(hipCtx_t context) {
  return release([&] {
    require(context);
    destroyContext(context);
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return call([&] { pushContext(context); });
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  return call([&] {
    require(hasCurrentContext(), hipErrorInvalidContext);
    setIfWanted(context, currentContext());
    popContext();
  });
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
  return call([&] { setCurrentContext(context); });
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) {
  return call([&] { at(context) = currentContext(); });
}

hipError_t hipCtxGetDevice(hipDevice_t* device) {
  const Alias alias;
  return hipGetDevice(device);
}

hipError_t hipCtxGetApiVersion(hipCtx_t context, int* version) {
  return call([&] {
    if (context) ordinalOf(context);
    at(version) = HIP_VERSION;
  });
}

hipError_t hipCtxGetFlags(unsigned* flags) {
  return call([&] { at(flags) = currentContextFlags(); });
}

hipError_t hipCtxGetCacheConfig(hipFuncCache_t* config) {
  const Alias alias;
  return hipDeviceGetCacheConfig(config);
}

hipError_t hipCtxSetCacheConfig(hipFuncCache_t config) {
  const Alias alias;
  return hipDeviceSetCacheConfig(config);
}

hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig* config) {
  const Alias alias;
  return hipDeviceGetSharedMemConfig(config);
}

hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config) {
  const Alias alias;
  return hipDeviceSetSharedMemConfig(config);
}

hipError_t hipCtxSynchronize() {
  const Alias alias;
  return hipDeviceSynchronize();
}

hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned flags) {
  return call([&] { return hipDeviceEnablePeerAccess(ordinalOf(peer), flags); });
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t peer) {
  return release([&] { return hipDeviceDisablePeerAccess(ordinalOf(peer)); });
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return call([&] {
    hipCtx_t& result = cleared(context);
    Device& owner = deviceAt(device);
    owner.driver();
    result = primaryContextOf(owner);
  });
}

// The runtime API keeps a reference of its own, so the context lives on.
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) {
  return release([&] { deviceAt(device); });
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t device) {
  return release([&] { resetDevice(deviceAt(device)); });
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  return call([&] { deviceAt(device).preferences().flags = checkedDeviceFlags(flags); });
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned* flags, int* active) {
  return call([&] {
    setIfWanted(flags, deviceAt(device).preferences().flags);
    setIfWanted(active, deviceAt(device).isOpen());
  });
}
