#include "backend/level_zero/description.h"

#include <algorithm>
#include <span>
#include <utility>

#include "backend/intel_gpu.h"
#include "backend/level_zero/clock.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {
namespace {

constexpr uint32_t kIntel = 0x8086;
constexpr uint32_t kWarpSize = 32;
constexpr uint32_t kOurSpirvVersion = ZE_MAKE_VERSION(1, 1);

[[noreturn]] void passOver(const DeviceInfo& info, std::string_view reason) {
  throw Error(Failure::Unsupported, concat(info.name, " ", reason));
}

// ZE_FLAT_DEVICE_HIERARCHY decides whether a driver lists cards or tiles.
std::vector<ze_device_handle_t> tilesOf(ze_driver_handle_t driver) {
  std::vector<ze_device_handle_t> all;
  for (ze_device_handle_t device : queryList<ze_device_handle_t>(
           [&](auto... list) { CHIP_ZE(zeDeviceGet, driver, list...); })) {
    const auto tiles = queryList<ze_device_handle_t>(
        [&](auto... list) { CHIP_ZE(zeDeviceGetSubDevices, device, list...); });
    if (tiles.empty()) all.push_back(device);
    all.insert(all.end(), tiles.begin(), tiles.end());
  }
  return all;
}

DeviceType typeOf(ze_device_type_t type) {
  if (type == ZE_DEVICE_TYPE_GPU) return DeviceType::Gpu;
  return type == ZE_DEVICE_TYPE_CPU ? DeviceType::Cpu : DeviceType::Accelerator;
}

void readIdentity(const DriverDescription& driver, DeviceDescription& device) {
  ze_device_properties_t properties{driver.apiVersion >= ZE_API_VERSION_1_2
                                        ? ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2
                                        : ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
  ze_eu_count_ext_t units{ZE_STRUCTURE_TYPE_EU_COUNT_EXT};
  IpVersionProperties ip;
  if (driver.offers(ZE_EU_COUNT_EXT_NAME)) properties.pNext = &units;
  if (driver.offers(kIpVersionExtension)) ip.pNext = std::exchange(properties.pNext, &ip);
  CHIP_ZE(zeDeviceGetProperties, device.handle, &properties);
  device.ipVersion = ip.ipVersion;
  device.nanosecondsPerTick = nanosecondsPerTick(properties.timerResolution);
  device.timestampBits = properties.timestampValidBits;
  device.plainAllocationBytes = properties.maxMemAllocSize;

  DeviceInfo& info = device.info;
  info.api = Api::LevelZero;
  info.type = typeOf(properties.type);
  info.name = properties.name;
  info.platformName = "Level Zero";
  // The specification only promises that the number grows; this is how Intel packs it.
  info.driverVersion = concat(driver.version >> 24, '.', (driver.version >> 16) & 0xff, '.',
                              driver.version & 0xffff);
  info.vendorId = properties.vendorId;
  std::ranges::copy(properties.uuid.id, info.uuid.begin());
  info.integrated = properties.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED;
  info.errorCorrection = properties.flags & ZE_DEVICE_PROPERTY_FLAG_ECC;
  // A block runs on one sub-slice (Xe-core), and each hardware thread runs up to a warp.
  // Slices times sub-slices also counts those that are fused off.
  info.multiprocessors = std::max(1u, properties.numSlices * properties.numSubslicesPerSlice);
  if (units.numTotalEUs != 0 && properties.numEUsPerSubslice != 0)
    info.multiprocessors =
        std::clamp(units.numTotalEUs / properties.numEUsPerSubslice, 1u, info.multiprocessors);
  info.threadsPerMultiprocessor =
      properties.numEUsPerSubslice * properties.numThreadsPerEU * kWarpSize;
  info.clockKilohertz = properties.coreClockRate * 1000;
  info.buildIdentity = concat("Level Zero ", driver.version, ' ', properties.vendorId, ':',
                              properties.deviceId, ' ', info.name);
  // docs/intel-gpus.md lists what this backend needs beyond the specification.
  if (info.vendorId != kIntel) passOver(info, "is not Intel's; use it through OpenCL");
}

void readPciAddress(const DriverDescription& driver, DeviceDescription& device) {
  const auto query = api().zeDevicePciGetPropertiesExt;
  if (!query || !driver.offers(ZE_PCI_PROPERTIES_EXT_NAME)) return;
  ze_pci_ext_properties_t pci{ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES};
  if (query(device.handle, &pci) != ZE_RESULT_SUCCESS) return;
  device.info.pci = PciAddress{pci.address.domain, pci.address.bus, pci.address.device};
}

void readLaunchLimits(DeviceDescription& device) {
  ze_device_compute_properties_t compute{ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES};
  CHIP_ZE(zeDeviceGetComputeProperties, device.handle, &compute);
  DeviceInfo& info = device.info;
  info.maxBlockThreads = compute.maxTotalGroupSize;
  info.threadsPerMultiprocessor = std::max(info.threadsPerMultiprocessor, info.maxBlockThreads);
  info.maxBlock = {compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ};
  info.maxGrid = {compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ};
  info.sharedBytesPerBlock = compute.maxSharedLocalMemory;
  const std::span subGroupSizes(compute.subGroupSizes, compute.numSubGroupSizes);
  info.target.kind = code::targetKindOf(
      {.isCpu = info.type == DeviceType::Cpu,
       .hasIntelSubGroupsOf32 = std::ranges::count(subGroupSizes, kWarpSize) > 0});
}

bool addsAtomically(ze_device_fp_atomic_ext_flags_t flags) {
  return (flags & ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD) &&
         (flags & ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD);
}

void readCodeFeatures(const DriverDescription& driver, DeviceDescription& device) {
  ze_float_atomic_ext_properties_t atomics{ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES};
  ze_device_module_properties_t module{ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES};
  if (driver.offers(ZE_FLOAT_ATOMICS_EXT_NAME)) module.pNext = &atomics;
  CHIP_ZE(zeDeviceGetModuleProperties, device.handle, &module);

  DeviceInfo& info = device.info;
  if (module.spirvVersionSupported < kOurSpirvVersion) passOver(info, "does not take SPIR-V 1.1");
  info.hasDoubles = module.flags & ZE_DEVICE_MODULE_FLAG_FP64;
  info.target.floatAtomicAdd = addsAtomically(atomics.fp32Flags);
  info.target.doubleAtomicAdd = addsAtomically(atomics.fp64Flags);
  info.target.nativeHalves = module.fp16flags & ZE_DEVICE_FP_FLAG_DENORM;
  info.target.argumentBytes = module.maxArgumentsSize;
  device.buildOptions += completeIntelGpu(info, device.ipVersion, device.driverBuild);
  info.buildIdentity += concat(' ', device.buildOptions, intelCompilerIdentity());
  // The driver names the binaries that it accepts.
  for (const unsigned byte : module.nativeKernelSupported.id)
    info.buildIdentity += concat(' ', byte);
}

void readMemory(const DriverDescription& driver, DeviceDescription& device) {
  DeviceInfo& info = device.info;
  const auto memories = queryList<ze_device_memory_properties_t>(
      [&](auto... list) { CHIP_ZE(zeDeviceGetMemoryProperties, device.handle, list...); },
      {ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES});
  if (memories.empty()) passOver(info, "has no memory");
  // Allocations come from ordinal 0.
  info.memoryBytes = memories[0].totalSize;
  info.memoryClockKilohertz = memories[0].maxClockRate * 1000;
  info.memoryBusBits = memories[0].maxBusWidth;
  info.maxAllocationBytes = driver.offers(ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME)
                                ? info.memoryBytes
                                : device.plainAllocationBytes;

  const auto caches = queryList<ze_device_cache_properties_t>(
      [&](auto... list) { CHIP_ZE(zeDeviceGetCacheProperties, device.handle, list...); },
      {ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES});
  for (const auto& cache : caches) info.cacheBytes = std::max(info.cacheBytes, cache.cacheSize);

  ze_device_memory_access_properties_t access{ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES};
  CHIP_ZE(zeDeviceGetMemoryAccessProperties, device.handle, &access);
  info.reachesPageableMemory = access.sharedSystemAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_RW;
  info.migratesWholeAllocations = !info.integrated && !(access.sharedSingleDeviceAllocCapabilities &
                                                        ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT);
  info.hasPinnedAtomics = access.hostAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  device.tellsFreeMemory = driver.offers(kUsableMemoryExtension);
  device.mapsHostPages = driver.offers(kSystemMemoryExtension);
  device.sharesAcrossDevices =
      access.sharedCrossDeviceAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_RW;
}

void readEngines(DeviceDescription& device) {
  const auto groups = queryList<ze_command_queue_group_properties_t>(
      [&](auto... list) {
        CHIP_ZE(zeDeviceGetCommandQueueGroupProperties, device.handle, list...);
      },
      {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES});
  const auto first = [&](bool computes) -> std::optional<Engines> {
    for (uint32_t ordinal = 0; ordinal < groups.size(); ++ordinal) {
      const auto& group = groups[ordinal];
      if (group.numQueues > 0 && (group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY) &&
          computes == bool(group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE)) {
        return Engines{ordinal, group.numQueues, group.maxMemoryFillPatternSize};
      }
    }
    return std::nullopt;
  };
  for (uint32_t ordinal = 0; ordinal < groups.size(); ++ordinal) {
    if (groups[ordinal].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE)
      device.computeOrdinals.insert(ordinal);
  }
  const auto compute = first(true);
  if (!compute) passOver(device.info, "has no engine that both computes and copies");
  device.compute = *compute;
  // An integrated GPU has no bus to keep busy, and copies faster with its compute units.
  if (!device.info.integrated) device.copy = first(false);
}

}  // namespace

bool DriverDescription::offers(std::string_view extension) const {
  return std::ranges::find(extensions, extension) != extensions.end();
}

DriverDescription describeDriver(ze_driver_handle_t handle) {
  ze_api_version_t apiVersion{};
  CHIP_ZE(zeDriverGetApiVersion, handle, &apiVersion);
  ze_driver_properties_t properties{ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
  CHIP_ZE(zeDriverGetProperties, handle, &properties);
  DriverDescription driver{handle, static_cast<uint32_t>(apiVersion), properties.driverVersion};
  for (const auto& extension : queryList<ze_driver_extension_properties_t>(
           [&](auto... list) { CHIP_ZE(zeDriverGetExtensionProperties, handle, list...); })) {
    driver.extensions.emplace_back(extension.name);
  }
  ze_driver_ipc_properties_t ipc{ZE_STRUCTURE_TYPE_DRIVER_IPC_PROPERTIES};
  driver.sharesMemory = api().zeDriverGetIpcProperties(handle, &ipc) == ZE_RESULT_SUCCESS &&
                        ipc.flags & ZE_IPC_PROPERTY_FLAG_MEMORY;
  driver.devices = tilesOf(handle);
  return driver;
}

DeviceDescription describeDevice(const DriverDescription& driver, ze_device_handle_t handle) {
  DeviceDescription device{handle, driver.handle};
  device.info.sharesMemory = driver.sharesMemory;
  device.apiVersion = driver.apiVersion;
  device.driverBuild = driver.version & 0xffff;
  readIdentity(driver, device);
  readPciAddress(driver, device);
  readLaunchLimits(device);
  readCodeFeatures(driver, device);
  readMemory(driver, device);
  readEngines(device);
  return device;
}

}  // namespace chip::backend::level_zero
