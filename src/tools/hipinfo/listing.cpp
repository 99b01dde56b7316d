#include "tools/hipinfo/listing.h"

#include <hip/hip_runtime_api.h>

#include <nlohmann/json.hpp>

#include <iomanip>

#include "support/text.h"

namespace chip::tools {
namespace {

using Json = nlohmann::ordered_json;

// Sizes are in bytes, and rates in kHz.
Json propertiesOf(const hipDeviceProp_t& device) {
  Json all;
#define CHIP_SHOW(field) all[#field] = device.field;
  const auto show = [&](const std::string& name, const int* sizes,
                        std::initializer_list<const char*> axes) {
    for (const char* axis : axes) all[name + '.' + axis] = *sizes++;
  };
  CHIP_SHOW(name)
  CHIP_SHOW(pciBusID)
  CHIP_SHOW(pciDeviceID)
  CHIP_SHOW(pciDomainID)
  CHIP_SHOW(multiProcessorCount)
  CHIP_SHOW(maxThreadsPerMultiProcessor)
  CHIP_SHOW(isMultiGpuBoard)
  CHIP_SHOW(clockRate)
  CHIP_SHOW(memoryClockRate)
  CHIP_SHOW(memoryBusWidth)
  CHIP_SHOW(totalGlobalMem)
  CHIP_SHOW(totalConstMem)
  CHIP_SHOW(sharedMemPerBlock)
  CHIP_SHOW(canMapHostMemory)
  CHIP_SHOW(regsPerBlock)
  CHIP_SHOW(warpSize)
  CHIP_SHOW(l2CacheSize)
  CHIP_SHOW(computeMode)
  CHIP_SHOW(maxThreadsPerBlock)
  show("maxThreadsDim", device.maxThreadsDim, {"x", "y", "z"});
  show("maxGridSize", device.maxGridSize, {"x", "y", "z"});
  CHIP_SHOW(major)
  CHIP_SHOW(minor)
  CHIP_SHOW(concurrentKernels)
  CHIP_SHOW(cooperativeLaunch)
  CHIP_SHOW(cooperativeMultiDeviceLaunch)
  all["isIntegrated"] = device.integrated;
  CHIP_SHOW(maxTexture1D)
  show("maxTexture2D", device.maxTexture2D, {"width", "height"});
  show("maxTexture3D", device.maxTexture3D, {"width", "height", "depth"});
  CHIP_SHOW(hostNativeAtomicSupported)
  CHIP_SHOW(managedMemory)
  CHIP_SHOW(pageableMemoryAccess)
  CHIP_SHOW(isLargeBar)
  CHIP_SHOW(asicRevision)
  CHIP_SHOW(maxSharedMemoryPerMultiProcessor)
  CHIP_SHOW(clockInstructionRate)
  CHIP_SHOW(arch.hasGlobalInt32Atomics)
  CHIP_SHOW(arch.hasGlobalFloatAtomicExch)
  CHIP_SHOW(arch.hasSharedInt32Atomics)
  CHIP_SHOW(arch.hasSharedFloatAtomicExch)
  CHIP_SHOW(arch.hasFloatAtomicAdd)
  CHIP_SHOW(arch.hasGlobalInt64Atomics)
  CHIP_SHOW(arch.hasSharedInt64Atomics)
  CHIP_SHOW(arch.hasDoubles)
  CHIP_SHOW(arch.hasWarpVote)
  CHIP_SHOW(arch.hasWarpBallot)
  CHIP_SHOW(arch.hasWarpShuffle)
  CHIP_SHOW(arch.hasFunnelShift)
  CHIP_SHOW(arch.hasThreadFenceSystem)
  CHIP_SHOW(arch.hasSyncThreadsExt)
  CHIP_SHOW(arch.hasSurfaceFuncs)
  CHIP_SHOW(arch.has3dGrid)
  CHIP_SHOW(arch.hasDynamicParallelism)
  CHIP_SHOW(gcnArchName)
#undef CHIP_SHOW
  return all;
}

void require(hipError_t code) {
  if (code != hipSuccess) throw std::runtime_error(hipGetErrorString(code));
}

Json describe(int ordinal, int count) {
  hipDeviceProp_t properties;
  require(hipSetDevice(ordinal));
  require(hipGetDeviceProperties(&properties, ordinal));
  Json device{{"device", ordinal}};
  device.update(propertiesOf(properties));
  device["peers"] = Json::array();
  device["non-peers"] = Json::array();
  for (int other = 0; other < count; ++other) {
    int isPeer = 0;
    require(hipDeviceCanAccessPeer(&isPeer, other, ordinal));
    device[isPeer ? "peers" : "non-peers"].push_back(other);
  }
  size_t free = 0, total = 0;
  require(hipMemGetInfo(&free, &total));
  device["memInfo.total"] = total;
  device["memInfo.free"] = free;
  return device;
}

std::string spelled(const std::string& key, const Json& device) {
  const Json& value = device.at(key);
  const auto scaled = [&](double unit, const char* suffix) {
    return concat(std::fixed, std::setprecision(2), value.get<double>() / unit, suffix);
  };
  if (value.is_string()) return value;
  if (value.is_array()) {
    std::string list;
    for (const int ordinal : value) list += concat("device#", ordinal, ' ');
    return list;
  }
  if (key.ends_with("Rate")) return concat(value.get<int>() / 1000, " Mhz");
  if (key == "sharedMemPerBlock" || key == "maxSharedMemoryPerMultiProcessor")
    return scaled(1 << 10, " KB");
  if (key == "totalGlobalMem" || key == "memInfo.total") return scaled(1 << 30, " GB");
  if (key != "memInfo.free") return value.dump();
  const auto percent = 100 * value.get<uint64_t>() / device.at("memInfo.total").get<uint64_t>();
  return concat(scaled(1 << 30, " GB"), " (", percent, "%)");
}

void print(const Json& device) {
  std::puts(std::string(80, '-').c_str());
  for (const auto& item : device.items()) {
    const std::string& key = item.key();
    const std::string label = key == "device" ? "device#" : key == "name" ? "Name:" : key + ':';
    std::printf("%s%-33s %s\n", key == "memInfo.total" ? "\n" : "", label.c_str(),
                spelled(key, device).c_str());
  }
  std::puts("");
}

}  // namespace

bool listDevices(bool asJson) {
  int count = 0;
  if (hipGetDeviceCount(&count) != hipSuccess) count = 0;
  Json devices = Json::array();
  for (int ordinal = 0; ordinal < count; ++ordinal) devices.push_back(describe(ordinal, count));
  if (asJson) {
    std::puts(
        Json{{"devices", devices}}.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
  } else {
    for (const Json& device : devices) print(device);
    if (count == 0) std::fputs("hipInfo: there is no device; hipInfo --doctor says why\n", stderr);
  }
  return count > 0;
}

}  // namespace chip::tools
