#include "core/devices/properties.h"

#include <algorithm>
#include <cstring>

#include "core/devices/device_list.h"

namespace chip::core {
namespace {

int clampedToInt(uint64_t value) { return static_cast<int>(std::min<uint64_t>(value, INT_MAX)); }

void describeIdentity(hipDeviceProp_t& properties, const Device& device) {
  const backend::DeviceInfo& info = device.info();
  info.name.copy(properties.name, sizeof properties.name - 1);
  std::memcpy(properties.uuid.bytes, info.uuid.data(), info.uuid.size());
  if (info.uuid == decltype(info.uuid){}) {
    const size_t madeUp[] = {std::hash<std::string>()(info.platformName + info.name),
                             size_t(device.ordinal())};
    std::memcpy(properties.uuid.bytes, madeUp, sizeof madeUp);
  }
  // A device that is on no bus still needs an address of its own.
  const backend::PciAddress pci =
      info.pci.value_or(backend::PciAddress{.device = uint32_t(device.ordinal())});
  properties.pciDomainID = pci.domain;
  properties.pciBusID = pci.bus;
  properties.pciDeviceID = pci.device;

  // Elsewhere, 7.0 is the first capability with all that the kernel language offers.
  const uint32_t nvidia = info.target.nvidiaArchitecture;
  properties.major = nvidia ? nvidia / 10 : 7;
  properties.minor = nvidia % 10;
  (nvidia ? concat("sm_", nvidia) : "spirv64")
      .copy(properties.gcnArchName, sizeof properties.gcnArchName - 1);
}

void describeCapacity(hipDeviceProp_t& properties, const Device& device) {
  const backend::DeviceInfo& info = device.info();
  properties.totalGlobalMem = info.memoryBytes;
  properties.totalConstMem = properties.memPitch = clampedToInt(info.memoryBytes);
  properties.sharedMemPerBlock = properties.sharedMemPerBlockOptin = info.sharedBytesPerBlock;
  properties.sharedMemPerMultiprocessor = properties.maxSharedMemoryPerMultiProcessor =
      info.sharedBytesPerBlock;
  properties.regsPerBlock = properties.regsPerMultiprocessor = info.registersPerBlock;
  properties.l2CacheSize = clampedToInt(info.cacheBytes);
  properties.warpSize = kWarpSize;
  properties.maxThreadsPerBlock = info.maxBlockThreads;
  std::ranges::transform(info.maxBlock, properties.maxThreadsDim, clampedToInt);
  std::ranges::transform(info.maxGrid, properties.maxGridSize, clampedToInt);
  properties.multiProcessorCount = info.multiprocessors;
  properties.maxThreadsPerMultiProcessor = info.threadsPerMultiprocessor;
  properties.maxBlocksPerMultiProcessor = device.maxResidentBlocks();
  properties.clockRate = properties.clockInstructionRate = info.clockKilohertz;
  properties.memoryClockRate = info.memoryClockKilohertz;
  properties.memoryBusWidth = info.memoryBusBits;
}

void describeArrays(hipDeviceProp_t& properties) {
  const auto set = [](std::initializer_list<int> limits, auto&... fields) {
    (std::ranges::copy(limits, fields), ...);
  };
  properties.textureAlignment = properties.surfaceAlignment = kBlockAlignment;
  properties.texturePitchAlignment = kTexturePitchAlignment;
  properties.maxTexture1D = properties.maxTexture1DMipmap = properties.maxSurface1D = kMaxArray1D;
  properties.maxTexture1DLinear = kMaxLinearTexture;
  properties.maxTextureCubemap = properties.maxSurfaceCubemap = kMaxArray2D;
  set({kMaxArray2D, kMaxArray2D}, properties.maxTexture2D, properties.maxTexture2DMipmap,
      properties.maxTexture2DGather, properties.maxSurface2D);
  set({kMaxArray2D, kMaxArray2D, kMaxLinearTexture}, properties.maxTexture2DLinear);
  set({kMaxArray3D, kMaxArray3D, kMaxArray3D}, properties.maxTexture3D, properties.maxTexture3DAlt,
      properties.maxSurface3D);
  set({kMaxArray1D, kMaxArrayLayers}, properties.maxTexture1DLayered,
      properties.maxSurface1DLayered);
  set({kMaxArray2D, kMaxArray2D, kMaxArrayLayers}, properties.maxTexture2DLayered,
      properties.maxSurface2DLayered);
  set({kMaxArray2D, kMaxArrayLayers}, properties.maxTextureCubemapLayered,
      properties.maxSurfaceCubemapLayered);
}

void describeFeatures(hipDeviceProp_t& properties, const Device& device) {
  const backend::DeviceInfo& info = device.info();
  for (int* always : {&properties.deviceOverlap, &properties.canMapHostMemory,
                      &properties.concurrentKernels, &properties.asyncEngineCount,
                      &properties.unifiedAddressing, &properties.streamPrioritiesSupported,
                      &properties.globalL1CacheSupported, &properties.localL1CacheSupported,
                      &properties.managedMemory, &properties.hostRegisterSupported,
                      &properties.memoryPoolsSupported, &properties.ipcEventSupported}) {
    *always = 1;
  }
  if (info.sharesMemory)
    properties.memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
  properties.cooperativeLaunch = info.launchesCooperatively;
  properties.integrated = info.integrated;
  properties.ECCEnabled = info.errorCorrection;
  properties.pageableMemoryAccess = properties.canUseHostPointerForRegisteredMem =
      info.reachesPageableMemory;
  properties.pageableMemoryAccessUsesHostPageTables = properties.hostNativeAtomicSupported =
      device.isHost();
  properties.concurrentManagedAccess = properties.directManagedMemAccessFromHost =
      properties.isLargeBar = device.isHost();

  hipDeviceArch_t& arch = properties.arch;
  arch.hasGlobalInt32Atomics = arch.hasGlobalFloatAtomicExch = arch.hasGlobalInt64Atomics = 1;
  arch.hasSharedInt32Atomics = arch.hasSharedFloatAtomicExch = arch.hasSharedInt64Atomics = 1;
  arch.hasWarpVote = arch.hasWarpBallot = arch.hasWarpShuffle = arch.hasFunnelShift = 1;
  arch.hasFloatAtomicAdd = arch.hasThreadFenceSystem = arch.hasSyncThreadsExt = 1;
  arch.hasSurfaceFuncs = arch.has3dGrid = 1;
  arch.hasDoubles = info.hasDoubles;
}

int scoreOf(const hipDeviceProp_t& has, const hipDeviceProp_t& wanted) {
  const auto meets = [&](auto... fields) {
    return ((wanted.*fields && has.*fields >= wanted.*fields) + ...);
  };
  using P = hipDeviceProp_t;
  return meets(&P::major, &P::minor, &P::totalGlobalMem, &P::sharedMemPerBlock, &P::regsPerBlock,
               &P::maxThreadsPerBlock, &P::multiProcessorCount, &P::maxThreadsPerMultiProcessor,
               &P::clockRate, &P::l2CacheSize, &P::integrated, &P::ECCEnabled) +
         (std::strncmp(has.name, wanted.name, sizeof has.name) == 0);
}

void standIn(hipDeviceProp_t& properties, const code::AmdTarget& chip) {
  properties.gcnArchName[chip.id.copy(properties.gcnArchName, sizeof properties.gcnArchName - 1)] =
      '\0';
  properties.major = chip.major;
  properties.minor = chip.minor;
  properties.warpSize = chip.waveSize;
}

}  // namespace

hipDeviceProp_t propertiesOf(const Device& device, const std::optional<code::AmdTarget>& chip) {
  hipDeviceProp_t properties{};
  describeIdentity(properties, device);
  describeCapacity(properties, device);
  describeArrays(properties);
  describeFeatures(properties, device);
  if (chip) standIn(properties, *chip);
  return properties;
}

int closestDevice(const hipDeviceProp_t& wanted) {
  const auto score = [&](const Device* device) { return scoreOf(propertiesOf(*device), wanted); };
  return std::ranges::max(devices(), {}, score)->ordinal();
}

bool canAccess(Device& device, Device& peer) {
  return &device != &peer && device.reaches(peer, backend::MemoryKind::Device);
}

}  // namespace chip::core
