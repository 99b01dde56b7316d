#include "backend/opencl/description.h"

#include <algorithm>
#include <climits>
#include <cstdio>

#include "backend/intel_gpu.h"
#include "backend/opencl/time_stamp.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

// From cl_nv_device_attribute_query, which Khronos's headers have only in part.
constexpr cl_device_info kNvidiaPciBus = 0x4008;
constexpr cl_device_info kNvidiaPciSlot = 0x4009;
constexpr cl_device_info kNvidiaPciDomain = 0x400A;

class DeviceQueries {
 public:
  DeviceQueries(const Api& api, cl_device_id id) : api_(api), id_(id) {}

  // Zero if the device does not answer.
  template <class T>
  T get(cl_device_info what) const {
    return queryValue<T>(api_.clGetDeviceInfo, id_, what);
  }
  template <class T>
  std::vector<T> list(cl_device_info what) const {
    return queryList<T>(api_.clGetDeviceInfo, id_, what);
  }
  std::string text(cl_device_info what) const {
    return std::string(trimmed(queryText(api_.clGetDeviceInfo, id_, what)));
  }
  bool has(std::string_view extension) const {
    return extensions_.find(concat(' ', extension, ' ')) != std::string::npos;
  }
  bool hasSvm(cl_device_svm_capabilities capability) const {
    return get<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) & capability;
  }

 private:
  const Api& api_;
  cl_device_id id_;
  std::string extensions_ = ' ' + text(CL_DEVICE_EXTENSIONS) + ' ';
};

void need(bool condition, const char* reason) {
  if (!condition) throw Error(Failure::Unsupported, reason);
}

// A loader exports clCreateProgramWithIL whether or not the driver, which it would jump into, has
// it.
void needSpirv(const Platform& platform, const DeviceQueries& device) {
  const std::string version = device.text(CL_DEVICE_VERSION);
  const std::string languages = device.text(CL_DEVICE_IL_VERSION);
  need(languages.find("SPIR-V") != std::string::npos, "its driver takes no SPIR-V");
  need(platform.api.clCreateProgramWithIL && !version.starts_with("OpenCL 1.") &&
           !version.starts_with("OpenCL 2.0"),
       "the OpenCL loader or driver is older than OpenCL 2.1");
  // Some drivers list only the latest version that they take.
  need(languages != "SPIR-V_1.0", "its driver does not take SPIR-V 1.1");
  need(version.starts_with("OpenCL 2.") ||
           device.get<cl_bool>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT),
       "it has no generic address space");
}

bool offers(MemoryModel model, const DeviceQueries& device, const Description& description) {
  switch (model) {
    case MemoryModel::System:
      return description.info.reachesPageableMemory &&
             device.get<cl_bitfield>(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL;
    case MemoryModel::Usm:
      // The extension leaves each kind optional.
      return device.has("cl_intel_unified_shared_memory") &&
             device.get<cl_bitfield>(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL) &
                 device.get<cl_bitfield>(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL) &
                 device.get<cl_bitfield>(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL) &
                 CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
    case MemoryModel::Svm:
      return device.hasSvm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) &&
             (device.hasSvm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER) ||
              description.quirks.buffersHaveAddresses);
  }
  return false;
}

MemoryModel chooseMemoryModel(const DeviceQueries& device, const Description& description,
                              std::optional<MemoryModel> wanted) {
  for (MemoryModel model : {MemoryModel::System, MemoryModel::Usm, MemoryModel::Svm}) {
    if (wanted.value_or(model) == model && offers(model, device, description)) return model;
  }
  need(device.hasSvm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), "it has no shared virtual memory (SVM)");
  throw Error(Failure::Unsupported, "it has no memory that host and device can both use");
}

bool addsAtomically(const DeviceQueries& device, cl_device_info precision) {
  constexpr cl_bitfield kBoth =
      CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT;
  return device.has("cl_ext_float_atomics") &&
         (device.get<cl_bitfield>(precision) & kBoth) == kBoth;
}

bool hasSubGroupsOf32(const DeviceQueries& device, const Quirks& quirks) {
  return quirks.divergentShuffles && device.has("cl_intel_required_subgroup_size") &&
         std::ranges::count(device.list<size_t>(CL_DEVICE_SUB_GROUP_SIZES_INTEL), 32) > 0;
}

code::Target targetOf(const DeviceQueries& device, const Quirks& quirks, bool isCpu) {
  code::Target target;
  target.kind = code::targetKindOf({.takesPtx = quirks.takesPtx,
                                    .isCpu = isCpu,
                                    .hasIntelSubGroupsOf32 = hasSubGroupsOf32(device, quirks)});
  target.argumentBytes = device.get<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  if (quirks.takesPtx) {
    target.nvidiaArchitecture = 10 * device.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                                device.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    return target;
  }
  target.floatAtomicAdd = addsAtomically(device, CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT);
  target.doubleAtomicAdd = addsAtomically(device, CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT);
  target.nativeHalves = device.get<cl_device_fp_config>(CL_DEVICE_HALF_FP_CONFIG) & CL_FP_DENORM;
  target.coarseNativeMath = quirks.coarseNativeMath;
  target.shaderClock = device.get<cl_bitfield>(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR) &
                       CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR;
  // Core probes the driver before it relies on this, or on maskedAccesses.
  target.cycleCounter = isCpu && kHasTimeStampCounter;
  return target;
}

void readIdentity(const DeviceQueries& device, DeviceInfo& info) {
  info.name = device.text(CL_DEVICE_NAME);
  info.driverVersion = device.text(CL_DRIVER_VERSION);
  info.vendorId = device.get<cl_uint>(CL_DEVICE_VENDOR_ID);
  if (device.has("cl_khr_pci_bus_info")) {
    const auto pci = device.get<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    info.pci = {pci.pci_domain, pci.pci_bus, pci.pci_device};
  } else if (device.has("cl_nv_device_attribute_query")) {
    info.pci = {device.get<cl_uint>(kNvidiaPciDomain), device.get<cl_uint>(kNvidiaPciBus),
                device.get<cl_uint>(kNvidiaPciSlot) >> 3};
  }
  if (device.has("cl_khr_device_uuid")) {
    info.uuid = device.get<decltype(info.uuid)>(CL_DEVICE_UUID_KHR);
  }
}

// The driver says 48 KiB for all, which is the limit only of shared memory that is a parameter.
void readNvidiaSharedMemory(uint32_t architecture, DeviceInfo& info) {
  // The hardware reserves 1 KiB from sm_80. The driver adds a byte to each kernel's, with padding.
  info.sharedBytesOfDriver = (architecture >= 80 ? 1024 : 0) + 32;
  if (architecture < 80) return;
  const uint64_t kilobytes = architecture == 80 || architecture == 87   ? 164
                             : architecture >= 90 && architecture < 120 ? 228
                                                                        : 100;
  info.sharedBytesPerBlock = (kilobytes << 10) - info.sharedBytesOfDriver;
}

void readCapacity(const DeviceQueries& device, DeviceInfo& info) {
  info.integrated =
      info.type == DeviceType::Cpu || device.get<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  info.errorCorrection = device.get<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  info.multiprocessors = device.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  info.clockKilohertz = device.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  if (info.type == DeviceType::Cpu && kHasTimeStampCounter)
    info.clockKilohertz = timeStampKilohertz();
  info.memoryBytes = device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  info.maxAllocationBytes = device.get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.cacheBytes = device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  info.sharedBytesPerBlock = device.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  info.maxBlockThreads = device.get<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  auto block = device.list<size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  block.resize(info.maxBlock.size(), 1);
  std::ranges::copy(block, info.maxBlock.begin());
  info.maxGrid = {INT_MAX, 65535, 65535};
  info.takesLongerGrids = true;
  info.threadsPerMultiprocessor = info.maxBlockThreads;
  info.hasDoubles = device.has("cl_khr_fp64");

  if (const uint32_t architecture = info.target.nvidiaArchitecture) {
    const bool isDataCentre = architecture % 10 == 0 && architecture != 120;
    info.threadsPerMultiprocessor = architecture == 75                  ? 1024
                                    : isDataCentre || architecture < 75 ? 2048
                                                                        : 1536;
    info.registersPerBlock = device.get<cl_uint>(CL_DEVICE_REGISTERS_PER_BLOCK_NV);
    info.wallClockKilohertz = 1'000'000;
    info.reservesDeviceAddresses = true;
    readNvidiaSharedMemory(architecture, info);
  } else if (info.type == DeviceType::Gpu && device.has("cl_intel_device_attribute_query")) {
    // Intel's compute unit is an execution unit; what runs a block is a sub-slice of them.
    const auto units = device.get<cl_uint>(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL);
    const auto threads = device.get<cl_uint>(CL_DEVICE_NUM_THREADS_PER_EU_INTEL);
    if (units && threads) {
      info.multiprocessors = std::max(1u, info.multiprocessors / units);
      info.threadsPerMultiprocessor = units * threads * 32;
    }
  }
}

std::string buildOptionsOf(const DeviceQueries& device, const Quirks& quirks) {
  std::string options(quirks.buildOptions);
  const auto floats = device.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if (quirks.roundsDivision || (!quirks.takesPtx && floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
    options += " -cl-fp32-correctly-rounded-divide-sqrt";
  return options;
}

void readUnifiedMemory(const DeviceQueries& device, DeviceInfo& info) {
  info.migratesWholeAllocations =
      !info.integrated &&
      !(device.get<cl_bitfield>(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL) &
        CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL);
  info.hasPinnedAtomics = info.type == DeviceType::Cpu ||
                          device.get<cl_bitfield>(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL) &
                              CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL;
}

void readIntelGpu(const DeviceQueries& device, Description& description) {
  DeviceInfo& info = description.info;
  if (description.memoryModel == MemoryModel::Usm) {
    description.plainAllocationBytes = info.maxAllocationBytes;
    info.maxAllocationBytes = info.memoryBytes;
  }
  // Without it, kernels address a buffer with 32-bit offsets.
  description.buildOptions += " -cl-intel-greater-than-4GB-buffer-required";
  // Early drivers give a number of another form, which reads as architecture zero.
  const auto ipVersion = device.get<cl_uint>(CL_DEVICE_IP_VERSION_INTEL);
  uint32_t build = 0;
  std::sscanf(info.driverVersion.c_str(), "%*u.%*u.%u", &build);
  description.compilerOptions = completeIntelGpu(info, ipVersion >> 22 ? ipVersion : 0, build);
  description.buildOptions += description.compilerOptions;
}

}  // namespace

Description describe(const Platform& platform, cl_device_id id, std::optional<MemoryModel> model) {
  const DeviceQueries device(platform.api, id);
  Description description{.platform = platform, .id = id};
  DeviceInfo& info = description.info;
  const auto type = device.get<cl_device_type>(CL_DEVICE_TYPE);
  info.type = type & CL_DEVICE_TYPE_CPU   ? DeviceType::Cpu
              : type & CL_DEVICE_TYPE_GPU ? DeviceType::Gpu
                                          : DeviceType::Accelerator;
  const bool isCpu = info.type == DeviceType::Cpu;
  info.platformName = queryText(platform.api.clGetPlatformInfo, platform.id, CL_PLATFORM_NAME);
  info.reachesPageableMemory = isCpu && device.hasSvm(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
  const Quirks& quirks = description.quirks = quirksOf(info.platformName, info.type);

  need(device.get<cl_bool>(CL_DEVICE_AVAILABLE), "it is not available");
  if (!quirks.takesPtx) needSpirv(platform, device);
  need(device.get<cl_uint>(CL_DEVICE_ADDRESS_BITS) == 64, "its addresses are not 64 bits wide");
  description.memoryModel = chooseMemoryModel(device, description, model);
  need(platform.api.clSVMAlloc, "the OpenCL loader or driver is older than OpenCL 2.0");

  info.reachesPageableMemory |=
      description.memoryModel == MemoryModel::Usm &&
      device.get<cl_bitfield>(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL) &
          CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
  info.sharesMemory = description.memoryModel == MemoryModel::System;
  info.target = targetOf(device, quirks, isCpu);
  readIdentity(device, info);
  readCapacity(device, info);
  if (description.memoryModel == MemoryModel::Usm) readUnifiedMemory(device, info);
  if (quirks.buffersHaveAddresses) info.maxAllocationBytes = info.memoryBytes;
  if (info.target.shaderClock) info.wallClockKilohertz = quirks.kernelClockKilohertz;
  description.buildOptions = buildOptionsOf(device, quirks);
  if (quirks.isIntelGpu) readIntelGpu(device, description);
  description.hasSvmAtomics = device.hasSvm(CL_DEVICE_SVM_ATOMICS);
  description.hasPriorities = device.has("cl_khr_priority_hints");
  // A CPU's name may not tell apart processors with different instructions.
  const int vectorWidth = device.get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  info.buildIdentity = concat("OpenCL|", info.platformName, '|', info.name, '|',
                              device.text(CL_DEVICE_VERSION), '|', info.driverVersion, '|',
                              vectorWidth, '|', info.hasDoubles, '|', description.buildOptions);
  if (quirks.isIntelGpu) info.buildIdentity += intelCompilerIdentity();
  return description;
}

}  // namespace chip::backend::opencl
