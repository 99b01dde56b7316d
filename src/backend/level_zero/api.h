// The Level Zero loader, opened at run time, and how its results become errors.
#pragma once

#include <level_zero/ze_api.h>

#include <memory>
#include <source_location>
#include <type_traits>
#include <vector>

namespace chip::backend::level_zero {

// From APIs newer than the oldest headers that we build with (1.4).
inline constexpr uint32_t kPutIpcHandleVersion = ZE_MAKE_VERSION(1, 6);
inline constexpr uint32_t kInOrderVersion = ZE_MAKE_VERSION(1, 7);
inline constexpr uint32_t kListQueriesVersion = ZE_MAKE_VERSION(1, 9);
inline constexpr ze_command_queue_flags_t kInOrderFlag = 1 << 1;

struct InitDriversDescriptor {
  uint32_t stype = 0x20021;
  const void* pNext = nullptr;
  uint32_t flags = 1;  // GPUs
};

inline constexpr const char* kSystemMemoryExtension = "ZE_extension_external_memmap_sysmem";
struct SystemMemoryDescriptor {
  uint32_t stype = 0x20037;
  const void* pNext = nullptr;
  void* pSystemMemory = nullptr;
  uint64_t size = 0;
};

inline constexpr const char* kIpVersionExtension = "ZE_extension_device_ip_version";
struct IpVersionProperties {
  uint32_t stype = 0x1000f;
  void* pNext = nullptr;
  uint32_t ipVersion = 0;
};

inline constexpr const char* kUsableMemoryExtension =
    "ZE_extension_device_usablemem_size_properties";
struct UsableMemoryProperties {
  uint32_t stype = 0x20041;
  void* pNext = nullptr;
  uint64_t bytes = 0;
};

// All are in API 1.0, so every loader has them.
#define CHIP_LEVEL_ZERO_FUNCTIONS(X)            \
  X(zeCommandListAppendBarrier)                 \
  X(zeCommandListAppendLaunchCooperativeKernel) \
  X(zeCommandListAppendLaunchKernel)            \
  X(zeCommandListAppendMemAdvise)               \
  X(zeCommandListAppendMemoryCopy)              \
  X(zeCommandListAppendMemoryCopyRegion)        \
  X(zeCommandListAppendMemoryFill)              \
  X(zeCommandListAppendMemoryPrefetch)          \
  X(zeCommandListAppendWriteGlobalTimestamp)    \
  X(zeCommandListClose)                         \
  X(zeCommandListCreate)                        \
  X(zeCommandListCreateImmediate)               \
  X(zeCommandListDestroy)                       \
  X(zeCommandListReset)                         \
  X(zeCommandQueueCreate)                       \
  X(zeCommandQueueDestroy)                      \
  X(zeCommandQueueExecuteCommandLists)          \
  X(zeContextCreate)                            \
  X(zeContextDestroy)                           \
  X(zeContextMakeMemoryResident)                \
  X(zeDeviceCanAccessPeer)                      \
  X(zeDeviceGet)                                \
  X(zeDeviceGetCacheProperties)                 \
  X(zeDeviceGetCommandQueueGroupProperties)     \
  X(zeDeviceGetComputeProperties)               \
  X(zeDeviceGetMemoryAccessProperties)          \
  X(zeDeviceGetMemoryProperties)                \
  X(zeDeviceGetModuleProperties)                \
  X(zeDeviceGetProperties)                      \
  X(zeDeviceGetStatus)                          \
  X(zeDeviceGetSubDevices)                      \
  X(zeDriverGet)                                \
  X(zeDriverGetApiVersion)                      \
  X(zeDriverGetExtensionProperties)             \
  X(zeDriverGetIpcProperties)                   \
  X(zeDriverGetProperties)                      \
  X(zeEventCreate)                              \
  X(zeEventDestroy)                             \
  X(zeEventHostReset)                           \
  X(zeEventHostSynchronize)                     \
  X(zeEventPoolCreate)                          \
  X(zeEventPoolDestroy)                         \
  X(zeFenceCreate)                              \
  X(zeFenceDestroy)                             \
  X(zeFenceHostSynchronize)                     \
  X(zeFenceReset)                               \
  X(zeInit)                                     \
  X(zeKernelCreate)                             \
  X(zeKernelDestroy)                            \
  X(zeKernelGetProperties)                      \
  X(zeKernelSetArgumentValue)                   \
  X(zeKernelSetGroupSize)                       \
  X(zeKernelSetIndirectAccess)                  \
  X(zeKernelSuggestMaxCooperativeGroupCount)    \
  X(zeMemAllocDevice)                           \
  X(zeMemAllocHost)                             \
  X(zeMemAllocShared)                           \
  X(zeMemCloseIpcHandle)                        \
  X(zeMemFree)                                  \
  X(zeMemGetAllocProperties)                    \
  X(zeMemGetIpcHandle)                          \
  X(zeMemOpenIpcHandle)                         \
  X(zeModuleBuildLogDestroy)                    \
  X(zeModuleBuildLogGetString)                  \
  X(zeModuleCreate)                             \
  X(zeModuleDestroy)                            \
  X(zeModuleGetNativeBinary)                    \
  X(zePhysicalMemCreate)                        \
  X(zePhysicalMemDestroy)                       \
  X(zeVirtualMemFree)                           \
  X(zeVirtualMemMap)                            \
  X(zeVirtualMemQueryPageSize)                  \
  X(zeVirtualMemReserve)                        \
  X(zeVirtualMemUnmap)

// Null in older loaders. Each returns a ze_result_t, and has these parameters.
#define CHIP_LEVEL_ZERO_LATER_FUNCTIONS(X)                                         \
  X(zeCommandListGetContextHandle, ze_command_list_handle_t, ze_context_handle_t*) \
  X(zeCommandListGetDeviceHandle, ze_command_list_handle_t, ze_device_handle_t*)   \
  X(zeCommandListGetOrdinal, ze_command_list_handle_t, uint32_t*)                  \
  X(zeCommandListIsImmediate, ze_command_list_handle_t, ze_bool_t*)                \
  X(zeDevicePciGetPropertiesExt, ze_device_handle_t, ze_pci_ext_properties_t*)     \
  X(zeInitDrivers, uint32_t*, ze_driver_handle_t*, InitDriversDescriptor*)         \
  X(zeMemPutIpcHandle, ze_context_handle_t, ze_ipc_mem_handle_t)

struct Functions {
#define CHIP_DECLARE(name) decltype(&::name) name;
  CHIP_LEVEL_ZERO_FUNCTIONS(CHIP_DECLARE)
#undef CHIP_DECLARE
#define CHIP_DECLARE(name, ...) ze_result_t (*name)(__VA_ARGS__);
  CHIP_LEVEL_ZERO_LATER_FUNCTIONS(CHIP_DECLARE)
#undef CHIP_DECLARE
};

// Opens the loader on first use. Throws Failure::Driver if it is missing.
const Functions& api();

[[noreturn]] void fail(ze_result_t result, const char* call,
                       std::source_location where = std::source_location::current());

inline void check(ze_result_t result, const char* call,
                  std::source_location where = std::source_location::current()) {
  if (result != ZE_RESULT_SUCCESS) fail(result, call, where);
}

// Calls a function of the loader, and throws unless it succeeds.
#define CHIP_ZE(name, ...) \
  ::chip::backend::level_zero::check(::chip::backend::level_zero::api().name(__VA_ARGS__), #name)

// The items of a query that is called once for their count, and again to fill them in.
template <class Item, class Query>
std::vector<Item> queryList(Query query, const Item& blank = {}) {
  uint32_t count = 0;
  query(&count, static_cast<Item*>(nullptr));
  std::vector<Item> items(count, blank);
  if (count > 0) query(&count, items.data());
  items.resize(count);
  return items;
}

template <auto destroy>
struct Destroy {
  void operator()(auto handle) const { (api().*destroy)(handle); }
};

template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

}  // namespace chip::backend::level_zero
