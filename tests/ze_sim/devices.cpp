#include "ze_sim/devices.h"

#include <array>
#include <chrono>

#include "backend/opencl/time_stamp.h"
#include "ze_sim/memory.h"
#include "ze_sim/scheduler.h"

namespace ze_sim {
namespace {

constexpr uint32_t kCard = kDeviceCount;
std::array<char, kDeviceCount + 1> deviceObjects;

void listDevice(ze_device_handle_t& device, uint32_t index) { device = deviceHandle(index); }

ze_result_t getDevices(ze_driver_handle_t, uint32_t* count, ze_device_handle_t* devices) {
  if (!profile().tiles) return answerList(kDeviceCount, count, devices, listDevice);
  return answerList(1, count, devices, [](auto& card, uint32_t) { card = deviceHandle(kCard); });
}

ze_result_t getTiles(ze_device_handle_t device, uint32_t* count, ze_device_handle_t* tiles) {
  return answerList(device == deviceHandle(kCard) ? kDeviceCount : 0, count, tiles, listDevice);
}

// The extensions' structures that are a number after the usual two members.
template <class Number>
void answerIfAsked(const void* extensions, uint32_t type, Number number) {
  struct Answer : ze_base_properties_t {
    Number number;
  };
  if (auto* answer = extension<Answer>(extensions, static_cast<ze_structure_type_t>(type)))
    answer->number = number;
}

ze_result_t getStatus(ze_device_handle_t) {
  return noticeHang() ? ZE_RESULT_ERROR_DEVICE_LOST : ZE_RESULT_SUCCESS;
}

ze_result_t getProperties(ze_device_handle_t device, ze_device_properties_t* properties) {
  const bool hasNewType = profile().apiMinorVersion >= 2 &&
                          properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
  if (!hasNewType) requireType(properties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  const bool inHertz = hasNewType || profile().apiMinorVersion == 1;
  const uint32_t index = deviceIndex(device);
  constexpr uint32_t kUnitsInSubSlice = 8, kIpVersion = 0x1000f, kUsableMemory = 0x20041;
  // Kernels read the processor's counter.
  static const uint32_t megahertz = chip::backend::opencl::timeStampKilohertz() / 1000;
  answerIfAsked(properties->pNext, ZE_STRUCTURE_TYPE_EU_COUNT_EXT, kSubSlices * kUnitsInSubSlice);
  answerIfAsked(properties->pNext, kIpVersion, profile().ipVersion);
  answerIfAsked(properties->pNext, kUsableMemory, freeBytesOf(index));
  *properties = {
      .stype = properties->stype,
      .pNext = properties->pNext,
      .type = ZE_DEVICE_TYPE_GPU,
      .vendorId = 0x8086,
      .deviceId = profile().apiMinorVersion,
      .flags = (profile().integrated ? uint32_t{ZE_DEVICE_PROPERTY_FLAG_INTEGRATED} : 0) |
               (profile().tiles ? uint32_t{ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE} : 0),
      .subdeviceId = index,
      .coreClockRate = megahertz,
      .maxMemAllocSize = kPlainAllocationBytes,
      .maxHardwareContexts = 1024,
      .numThreadsPerEU = 4,
      .physicalEUSimdWidth = 8,
      .numEUsPerSubslice = kUnitsInSubSlice,
      .numSubslicesPerSlice = kSubSlices + 1,
      .numSlices = 1,
      .timerResolution = inHertz ? 1'000'000'000 / kNanosecondsPerTick : kNanosecondsPerTick,
      .timestampValidBits = profile().timestampBits,
      .kernelTimestampValidBits = profile().timestampBits,
      .uuid = {{'s', 'i', 'm', static_cast<uint8_t>(index)}}};
  chip::concat("Simulated GPU (", profile().name, ")").copy(properties->name, ZE_MAX_DEVICE_NAME);
  return ZE_RESULT_SUCCESS;
}

ze_result_t getCompute(ze_device_handle_t, ze_device_compute_properties_t* properties) {
  requireType(properties, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  const uint32_t group = profile().maxGroupSize;
  *properties = {
      properties->stype, properties->pNext,   group, group, group, group, UINT32_MAX, UINT32_MAX,
      UINT32_MAX,        kSharedBytesPerGroup};
  properties->numSubGroupSizes = profile().subgroups ? 3 : 2;
  for (uint32_t index = 0; index < properties->numSubGroupSizes; ++index) {
    properties->subGroupSizes[index] = 8 << index;
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t getModule(ze_device_handle_t, ze_device_module_properties_t* properties) {
  requireType(properties, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  *properties = {.stype = properties->stype,
                 .pNext = properties->pNext,
                 .spirvVersionSupported = ZE_MAKE_VERSION(1, 2),
                 .flags = ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS,
                 .maxArgumentsSize = profile().argumentBytes};
  if (profile().doubles) properties->flags |= ZE_DEVICE_MODULE_FLAG_FP64;
  if (auto* atomics = extension<ze_float_atomic_ext_properties_t>(
          properties->pNext, ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES)) {
    require(profile().floatAtomics, "the float-atomics extension is not offered");
    atomics->fp32Flags = atomics->fp64Flags =
        ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD;
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t getGroups(ze_device_handle_t, uint32_t* count,
                      ze_command_queue_group_properties_t* groups) {
  return answerList(2, count, groups, [](auto& group, uint32_t ordinal) {
    requireType(&group, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES);
    const bool computes = ordinal == kComputeOrdinal;
    group.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
    if (computes) group.flags |= ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
    group.maxMemoryFillPatternSize = computes ? profile().maxFillPatternBytes : 1;
    group.numQueues = kEnginesPerGroup;
  });
}

ze_result_t getMemories(ze_device_handle_t, uint32_t* count,
                        ze_device_memory_properties_t* memories) {
  return answerList(1, count, memories, [](auto& memory, uint32_t) {
    requireType(&memory, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES);
    memory = {memory.stype, memory.pNext, 0, 1600, 128, kDeviceMemoryBytes, "DDR"};
  });
}

ze_result_t getCaches(ze_device_handle_t, uint32_t* count, ze_device_cache_properties_t* caches) {
  return answerList(1, count, caches, [](auto& cache, uint32_t) {
    requireType(&cache, ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES);
    cache.cacheSize = 4 << 20;
  });
}

ze_result_t getAccess(ze_device_handle_t, ze_device_memory_access_properties_t* access) {
  requireType(access, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
  constexpr uint32_t kAtomic = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  const uint32_t concurrent =
      profile().migratesWholeAllocations ? 0 : uint32_t{ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT};
  *access = {.stype = access->stype,
             .pNext = access->pNext,
             .hostAllocCapabilities =
                 profile().pinnedAtomics ? kAtomic : uint32_t{ZE_MEMORY_ACCESS_CAP_FLAG_RW},
             .deviceAllocCapabilities = kAtomic,
             .sharedSingleDeviceAllocCapabilities = kAtomic | concurrent,
             .sharedCrossDeviceAllocCapabilities = profile().tiles ? kAtomic : 0,
             .sharedSystemAllocCapabilities = profile().claimsPageableMemory ? kAtomic : 0};
  return ZE_RESULT_SUCCESS;
}

// Like Intel's driver 22.43, the old one says so of two cards; see makeResident.
ze_result_t canAccessPeer(ze_device_handle_t device, ze_device_handle_t peer, ze_bool_t* can) {
  *can = deviceIndex(device) == deviceIndex(peer) || !profile().integrated;
  return ZE_RESULT_SUCCESS;
}

ze_result_t getPci(ze_device_handle_t device, ze_pci_ext_properties_t* pci) {
  requireType(pci, ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES);
  require(profile().apiMinorVersion >= 3, "the PCI extension is not offered");
  pci->address = {.bus = profile().tiles ? 3 : 3 + deviceIndex(device)};
  return ZE_RESULT_SUCCESS;
}

}  // namespace

ze_device_handle_t deviceHandle(uint32_t index) {
  return reinterpret_cast<ze_device_handle_t>(&deviceObjects[index]);
}

uint32_t deviceIndex(ze_device_handle_t device) {
  uint32_t index = 0;
  while (index < kDeviceCount && deviceHandle(index) != device) ++index;
  require(index < kDeviceCount, "the handle is not that of a device or a tile");
  return index;
}

// The first timestamp is 10 ms short of wrapping, so that short tests see a wrap.
uint64_t timestampNow() {
  using namespace std::chrono;
  static const auto wrap = steady_clock::now() + 10ms;
  const uint64_t ticks = (steady_clock::now() - wrap) / nanoseconds(kNanosecondsPerTick);
  const uint32_t bits = profile().timestampBits;
  return ticks % (uint64_t{1} << bits) | (ticks * 0x9e3779b9) << bits;
}

ZE_SIM_TABLE(Device, ze_device_dditable_t) {
  table->pfnGet = getDevices;
  table->pfnGetSubDevices = getTiles;
  ZE_SIM_ENTRY(Device, GetProperties, kShared, getProperties);
  ZE_SIM_ENTRY(Device, GetComputeProperties, kShared, getCompute);
  ZE_SIM_ENTRY(Device, GetModuleProperties, kShared, getModule);
  ZE_SIM_ENTRY(Device, GetCommandQueueGroupProperties, kShared, getGroups);
  ZE_SIM_ENTRY(Device, GetMemoryProperties, kShared, getMemories);
  ZE_SIM_ENTRY(Device, GetCacheProperties, kShared, getCaches);
  ZE_SIM_ENTRY(Device, GetMemoryAccessProperties, kShared, getAccess);
  ZE_SIM_ENTRY(Device, GetStatus, kShared, getStatus);
  ZE_SIM_ENTRY(Device, CanAccessPeer, kShared, canAccessPeer);
  ZE_SIM_ENTRY(Device, PciGetPropertiesExt, kShared, getPci);
}

}  // namespace ze_sim
