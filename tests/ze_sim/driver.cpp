// Start-up, the driver's own properties, and contexts.
#include <cstring>
#include <vector>

#include "ze_sim/host_pages.h"
#include "ze_sim/memory.h"
#include "ze_sim/profile.h"

namespace ze_sim {
namespace {

ze_result_t init(ze_init_flags_t) {
  // As Intel's driver does, it installs its SIGSEGV handler once, at the start.
  if (profile().migratesWholeAllocations) arenaStart();
  return profile().startsByZeInit ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t getDrivers(uint32_t* count, ze_driver_handle_t* drivers) {
  static char driver;
  return answerList(1, count, drivers, [](auto& handle, uint32_t) {
    handle = reinterpret_cast<ze_driver_handle_t>(&driver);
  });
}

ze_result_t initDrivers(uint32_t* count, ze_driver_handle_t* drivers, void*) {
  return getDrivers(count, drivers);
}

ze_result_t getApiVersion(ze_driver_handle_t, ze_api_version_t* version) {
  *version = static_cast<ze_api_version_t>(ZE_MAKE_VERSION(1, profile().apiMinorVersion));
  return ZE_RESULT_SUCCESS;
}

ze_result_t getProperties(ze_driver_handle_t, ze_driver_properties_t* properties) {
  properties->uuid = {{'s', 'i', 'm'}};
  properties->driverVersion = 1 << 24 | profile().apiMinorVersion << 16 | profile().driverBuild;
  return ZE_RESULT_SUCCESS;
}

ze_result_t getIpcProperties(ze_driver_handle_t, ze_driver_ipc_properties_t* properties) {
  properties->flags = ZE_IPC_PROPERTY_FLAG_MEMORY;
  return ZE_RESULT_SUCCESS;
}

ze_result_t getExtensions(ze_driver_handle_t, uint32_t* count,
                          ze_driver_extension_properties_t* extensions) {
  std::vector<const char*> names{ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME, ZE_EU_COUNT_EXT_NAME,
                                 "ZE_extension_device_ip_version"};
  if (profile().apiMinorVersion >= 13)
    names.push_back("ZE_extension_device_usablemem_size_properties");
  if (profile().apiMinorVersion >= 3) names.push_back(ZE_PCI_PROPERTIES_EXT_NAME);
  if (profile().floatAtomics) names.push_back(ZE_FLOAT_ATOMICS_EXT_NAME);
  if (profile().mapsSystemMemory) names.push_back(kSystemMemoryExtension);
  return answerList(names.size(), count, extensions, [&](auto& offered, uint32_t index) {
    std::strcpy(offered.name, names[index]);
    offered.version = ZE_MAKE_VERSION(1, 0);
  });
}

// ZE_SIM_INJECT="FAULT CALL N": the Nth call whose name starts with CALL has the fault.
void planFault(Context& context) {
  const char* setting = std::getenv("ZE_SIM_INJECT");
  if (!setting) return;
  std::string& fault = context.fault;
  int ordinal = 0;
  std::istringstream(setting) >> fault >> context.faultyCall >> ordinal;
  context.callsBeforeFault = ordinal - 1;
  require(ordinal > 0 && (fault == "device-lost" || fault == "hang" || fault == "out-of-memory"),
          "ZE_SIM_INJECT must be like 'out-of-memory zeMemAlloc 2' or 'device-lost ze 30'");
}

ze_result_t createContext(ze_driver_handle_t, const ze_context_desc_t* descriptor,
                          ze_context_handle_t* handle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  planFault(create<Context>(handle, nullptr));
  return ZE_RESULT_SUCCESS;
}

}  // namespace

ZE_SIM_TABLE(Global, ze_global_dditable_t) {
  table->pfnInit = init;
  if (profile().apiMinorVersion >= 10)
    slotAfter<uint32_t*, ze_driver_handle_t*, void*>(table->pfnInit, 1) = initDrivers;
}

ZE_SIM_TABLE(Driver, ze_driver_dditable_t) {
  table->pfnGet = getDrivers;
  table->pfnGetApiVersion = getApiVersion;
  table->pfnGetProperties = getProperties;
  table->pfnGetIpcProperties = getIpcProperties;
  table->pfnGetExtensionProperties = getExtensions;
}

ZE_SIM_TABLE(Context, ze_context_dditable_t) {
  ZE_SIM_ENTRY(Context, Create, kShared, createContext);
  ZE_SIM_ENTRY(Context, Destroy, kOneThread | kReleases, destroy<Context>);
  ZE_SIM_ENTRY(Context, MakeMemoryResident, kShared, makeResident);
}

}  // namespace ze_sim
