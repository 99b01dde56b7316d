// Device properties for programs that were built before HIP 6.
#include <hip/hip_deprecated.h>

#include <cstring>

#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/devices/properties.h"
#include "core/kernels/amd_identity.h"

#undef hipGetDeviceProperties
#undef hipChooseDevice

namespace {

template <class To, class From>
To converted(const From& from) {
  To to{};
#define CHIP_COPY(field) std::memcpy(&to.field, &from.field, sizeof to.field)
  CHIP_COPY(name);
  CHIP_COPY(totalGlobalMem);
  CHIP_COPY(sharedMemPerBlock);
  CHIP_COPY(regsPerBlock);
  CHIP_COPY(warpSize);
  CHIP_COPY(maxThreadsPerBlock);
  CHIP_COPY(maxThreadsDim);
  CHIP_COPY(maxGridSize);
  CHIP_COPY(clockRate);
  CHIP_COPY(memoryClockRate);
  CHIP_COPY(memoryBusWidth);
  CHIP_COPY(totalConstMem);
  CHIP_COPY(major);
  CHIP_COPY(minor);
  CHIP_COPY(multiProcessorCount);
  CHIP_COPY(l2CacheSize);
  CHIP_COPY(maxThreadsPerMultiProcessor);
  CHIP_COPY(computeMode);
  CHIP_COPY(clockInstructionRate);
  CHIP_COPY(arch);
  CHIP_COPY(concurrentKernels);
  CHIP_COPY(pciDomainID);
  CHIP_COPY(pciBusID);
  CHIP_COPY(pciDeviceID);
  CHIP_COPY(maxSharedMemoryPerMultiProcessor);
  CHIP_COPY(isMultiGpuBoard);
  CHIP_COPY(canMapHostMemory);
  CHIP_COPY(gcnArchName);
  CHIP_COPY(integrated);
  CHIP_COPY(cooperativeLaunch);
  CHIP_COPY(cooperativeMultiDeviceLaunch);
  CHIP_COPY(maxTexture1DLinear);
  CHIP_COPY(maxTexture1D);
  CHIP_COPY(maxTexture2D);
  CHIP_COPY(maxTexture3D);
  CHIP_COPY(hdpMemFlushCntl);
  CHIP_COPY(hdpRegFlushCntl);
  CHIP_COPY(memPitch);
  CHIP_COPY(textureAlignment);
  CHIP_COPY(texturePitchAlignment);
  CHIP_COPY(kernelExecTimeoutEnabled);
  CHIP_COPY(ECCEnabled);
  CHIP_COPY(tccDriver);
  CHIP_COPY(cooperativeMultiDeviceUnmatchedFunc);
  CHIP_COPY(cooperativeMultiDeviceUnmatchedGridDim);
  CHIP_COPY(cooperativeMultiDeviceUnmatchedBlockDim);
  CHIP_COPY(cooperativeMultiDeviceUnmatchedSharedMem);
  CHIP_COPY(isLargeBar);
  CHIP_COPY(asicRevision);
  CHIP_COPY(managedMemory);
  CHIP_COPY(directManagedMemAccessFromHost);
  CHIP_COPY(concurrentManagedAccess);
  CHIP_COPY(pageableMemoryAccess);
  CHIP_COPY(pageableMemoryAccessUsesHostPageTables);
#undef CHIP_COPY
  return to;
}

}  // namespace

hipError_t hipGetDevicePropertiesR0000(hipDeviceProp_tR0000* properties, int device) {
  const void* caller = __builtin_return_address(0);
  return call([&] {
    at(properties) =
        converted<hipDeviceProp_tR0000>(propertiesOf(deviceAt(device), amdTargetSeenBy(caller)));
  });
}

hipError_t hipChooseDeviceR0000(int* device, const hipDeviceProp_tR0000* wanted) {
  return call([&] { at(device) = closestDevice(converted<hipDeviceProp_t>(at(wanted))); });
}

__HIP_BEGIN_API

hipError_t hipGetDeviceProperties(hipDeviceProp_tR0000* properties, int device) {
  const Alias alias;
  return hipGetDevicePropertiesR0000(properties, device);
}

hipError_t hipChooseDevice(int* device, const hipDeviceProp_tR0000* wanted) {
  const Alias alias;
  return hipChooseDeviceR0000(device, wanted);
}

__HIP_END_API
