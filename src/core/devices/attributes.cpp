#include "core/devices/attributes.h"

#include "core/devices/properties.h"

namespace chip::core {

uint64_t attributeOf(Device& device, hipDeviceAttribute_t attribute,
                     const std::optional<code::AmdTarget>& chip) {
  const hipDeviceProp_t properties = propertiesOf(device, chip);
#define CHIP_FIELD(name, field)  \
  case hipDeviceAttribute##name: \
    return properties.field;
  switch (attribute) {
    CHIP_FIELD(AccessPolicyMaxWindowSize, accessPolicyMaxWindowSize)
    CHIP_FIELD(AsicRevision, asicRevision)
    CHIP_FIELD(AsyncEngineCount, asyncEngineCount)
    CHIP_FIELD(CanMapHostMemory, canMapHostMemory)
    CHIP_FIELD(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem)
    CHIP_FIELD(ClockInstructionRate, clockInstructionRate)
    CHIP_FIELD(ClockRate, clockRate)
    CHIP_FIELD(ComputeCapabilityMajor, major)
    CHIP_FIELD(ComputeCapabilityMinor, minor)
    CHIP_FIELD(ComputeMode, computeMode)
    CHIP_FIELD(ComputePreemptionSupported, computePreemptionSupported)
    CHIP_FIELD(ConcurrentKernels, concurrentKernels)
    CHIP_FIELD(ConcurrentManagedAccess, concurrentManagedAccess)
    CHIP_FIELD(CooperativeLaunch, cooperativeLaunch)
    CHIP_FIELD(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)
    CHIP_FIELD(CooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedBlockDim)
    CHIP_FIELD(CooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedFunc)
    CHIP_FIELD(CooperativeMultiDeviceUnmatchedGridDim, cooperativeMultiDeviceUnmatchedGridDim)
    CHIP_FIELD(CooperativeMultiDeviceUnmatchedSharedMem, cooperativeMultiDeviceUnmatchedSharedMem)
    CHIP_FIELD(DeviceOverlap, deviceOverlap)
    CHIP_FIELD(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost)
    CHIP_FIELD(EccEnabled, ECCEnabled)
    CHIP_FIELD(GlobalL1CacheSupported, globalL1CacheSupported)
    CHIP_FIELD(HostNativeAtomicSupported, hostNativeAtomicSupported)
    CHIP_FIELD(HostRegisterSupported, hostRegisterSupported)
    CHIP_FIELD(Integrated, integrated)
    CHIP_FIELD(IsLargeBar, isLargeBar)
    CHIP_FIELD(IsMultiGpuBoard, isMultiGpuBoard)
    CHIP_FIELD(KernelExecTimeout, kernelExecTimeoutEnabled)
    CHIP_FIELD(L2CacheSize, l2CacheSize)
    CHIP_FIELD(LocalL1CacheSupported, localL1CacheSupported)
    CHIP_FIELD(Luid, luid[0])
    CHIP_FIELD(LuidDeviceNodeMask, luidDeviceNodeMask)
    CHIP_FIELD(ManagedMemory, managedMemory)
    CHIP_FIELD(MaxBlockDimX, maxThreadsDim[0])
    CHIP_FIELD(MaxBlockDimY, maxThreadsDim[1])
    CHIP_FIELD(MaxBlockDimZ, maxThreadsDim[2])
    CHIP_FIELD(MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor)
    CHIP_FIELD(MaxGridDimX, maxGridSize[0])
    CHIP_FIELD(MaxGridDimY, maxGridSize[1])
    CHIP_FIELD(MaxGridDimZ, maxGridSize[2])
    CHIP_FIELD(MaxPitch, memPitch)
    CHIP_FIELD(MaxRegistersPerBlock, regsPerBlock)
    CHIP_FIELD(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)
    CHIP_FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock)
    CHIP_FIELD(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor)
    CHIP_FIELD(MaxSurface1D, maxSurface1D)
    CHIP_FIELD(MaxSurface1DLayered, maxSurface1DLayered[0])
    CHIP_FIELD(MaxSurface2D, maxSurface2D[0])
    CHIP_FIELD(MaxSurface2DLayered, maxSurface2DLayered[0])
    CHIP_FIELD(MaxSurface3D, maxSurface3D[0])
    CHIP_FIELD(MaxSurfaceCubemap, maxSurfaceCubemap)
    CHIP_FIELD(MaxSurfaceCubemapLayered, maxSurfaceCubemapLayered[0])
    CHIP_FIELD(MaxTexture1DLayered, maxTexture1DLayered[0])
    CHIP_FIELD(MaxTexture1DLinear, maxTexture1DLinear)
    CHIP_FIELD(MaxTexture1DMipmap, maxTexture1DMipmap)
    CHIP_FIELD(MaxTexture1DWidth, maxTexture1D)
    CHIP_FIELD(MaxTexture2DGather, maxTexture2DGather[0])
    CHIP_FIELD(MaxTexture2DHeight, maxTexture2D[1])
    CHIP_FIELD(MaxTexture2DLayered, maxTexture2DLayered[0])
    CHIP_FIELD(MaxTexture2DLinear, maxTexture2DLinear[0])
    CHIP_FIELD(MaxTexture2DMipmap, maxTexture2DMipmap[0])
    CHIP_FIELD(MaxTexture2DWidth, maxTexture2D[0])
    CHIP_FIELD(MaxTexture3DAlt, maxTexture3DAlt[0])
    CHIP_FIELD(MaxTexture3DDepth, maxTexture3D[2])
    CHIP_FIELD(MaxTexture3DHeight, maxTexture3D[1])
    CHIP_FIELD(MaxTexture3DWidth, maxTexture3D[0])
    CHIP_FIELD(MaxTextureCubemap, maxTextureCubemap)
    CHIP_FIELD(MaxTextureCubemapLayered, maxTextureCubemapLayered[0])
    CHIP_FIELD(MaxThreadsDim, maxThreadsDim[0])
    CHIP_FIELD(MaxThreadsPerBlock, maxThreadsPerBlock)
    CHIP_FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)
    CHIP_FIELD(MemoryBusWidth, memoryBusWidth)
    CHIP_FIELD(MemoryClockRate, memoryClockRate)
    CHIP_FIELD(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes)
    CHIP_FIELD(MemoryPoolsSupported, memoryPoolsSupported)
    CHIP_FIELD(MultiGpuBoardGroupID, multiGpuBoardGroupID)
    CHIP_FIELD(MultiprocessorCount, multiProcessorCount)
    CHIP_FIELD(PageableMemoryAccess, pageableMemoryAccess)
    CHIP_FIELD(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables)
    CHIP_FIELD(PciBusId, pciBusID)
    CHIP_FIELD(PciDeviceId, pciDeviceID)
    CHIP_FIELD(PciDomainID, pciDomainID)
    CHIP_FIELD(PersistingL2CacheMaxSize, persistingL2CacheMaxSize)
    CHIP_FIELD(PhysicalMultiProcessorCount, multiProcessorCount)
    CHIP_FIELD(ReservedSharedMemPerBlock, reservedSharedMemPerBlock)
    CHIP_FIELD(SharedMemPerBlockOptin, sharedMemPerBlockOptin)
    CHIP_FIELD(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor)
    CHIP_FIELD(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio)
    CHIP_FIELD(StreamPrioritiesSupported, streamPrioritiesSupported)
    CHIP_FIELD(SurfaceAlignment, surfaceAlignment)
    CHIP_FIELD(TccDriver, tccDriver)
    CHIP_FIELD(TextureAlignment, textureAlignment)
    CHIP_FIELD(TexturePitchAlignment, texturePitchAlignment)
    CHIP_FIELD(TotalConstantMemory, totalConstMem)
    CHIP_FIELD(TotalGlobalMem, totalGlobalMem)
    CHIP_FIELD(UnifiedAddressing, unifiedAddressing)
    CHIP_FIELD(WarpSize, warpSize)
    case hipDeviceAttributeCanUseStreamWaitValue:
    case hipDeviceAttributeImageSupport:
      return 1;
    case hipDeviceAttributeVirtualMemoryManagementSupported:
      return device.driver().virtualMemory() != nullptr;
    case hipDeviceAttributeFineGrainSupport:
      return device.isHost();
    case hipDeviceAttributeWallClockRate:
      return device.info().wallClockKilohertz != 0 ? device.info().wallClockKilohertz
                                                   : device.info().clockKilohertz;
    default:
      refuse(hipErrorInvalidValue);
  }
#undef CHIP_FIELD
}

}  // namespace chip::core
