#include "backend/opencl/platforms.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>

#include <algorithm>

#include "backend/opencl/quirks.h"
#include "support/log.h"

namespace chip::backend::opencl {
namespace {

// Drivers start threads and register exit handlers, so no library is ever closed.
void* openLibrary(const std::string& name) { return dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL); }

template <class Function>
Function as(void* address) {
  return reinterpret_cast<Function>(address);
}

template <class LookUp>
Api apiByName(LookUp lookUp) {
  Api api;
#define CHIP_LOOK_UP(name) api.name = as<decltype(api.name)>(lookUp(#name));
  CHIP_OPENCL_QUERIES(CHIP_LOOK_UP)
  CHIP_OPENCL_CALLS(CHIP_LOOK_UP)
#undef CHIP_LOOK_UP
  return api;
}

using ExtensionLookUp = void* (*)(const char*);

// What a loader would call for this platform, by either version of cl_khr_icd.
Api apiOfDriver(cl_platform_id platform, ExtensionLookUp extension) {
  const cl_icd_dispatch& table = **reinterpret_cast<const cl_icd_dispatch* const*>(platform);
  const auto lookUp = as<clIcdGetFunctionAddressForPlatformKHR_fn>(
      extension("clIcdGetFunctionAddressForPlatformKHR"));
  if (lookUp && reinterpret_cast<intptr_t>(table.clGetPlatformIDs) == CL_ICD2_TAG_KHR) {
    return apiByName([&](const char* name) { return lookUp(platform, name); });
  }
  Api api;
#define CHIP_COPY(name) api.name = table.name;
  CHIP_OPENCL_QUERIES(CHIP_COPY)
  // An OpenCL 1 driver's table ends before the calls that we need.
  const std::string version = queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  if (!version.starts_with("OpenCL 1.")) {
    CHIP_OPENCL_CALLS(CHIP_COPY)
  }
#undef CHIP_COPY
  if (version.starts_with("OpenCL 2.0")) api.clCreateProgramWithIL = nullptr;
  return api;
}

std::vector<cl_platform_id> list(clIcdGetPlatformIDsKHR_fn getPlatforms) {
  cl_uint count = 0;
  if (getPlatforms(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> ids(count);
  if (count && getPlatforms(count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

void addLoader(PlatformSearch& search) {
  void* loader = openLibrary(kLoader);
  void* getPlatforms = loader ? dlsym(loader, "clGetPlatformIDs") : nullptr;
  Dl_info file;
  if (!getPlatforms || !dladdr(getPlatforms, &file)) return;
  log(LogLevel::Debug, "the OpenCL loader is ", file.dli_fname);
  const Api api = apiByName([&](const char* name) { return dlsym(loader, name); });
  for (cl_platform_id id : list(as<clIcdGetPlatformIDsKHR_fn>(getPlatforms))) {
    search.platforms.push_back({api, id});
  }
}

void addDriver(PlatformSearch& search, const DriverList::Entry& entry) {
  const auto problem = [&](std::string_view what) {
    search.problems.push_back(concat(entry.namedBy, " names ", entry.library, ", which ", what));
  };
  void* driver = openLibrary(entry.library);
  if (!driver && entry.isGuess) return;
  if (!driver) return problem(concat("cannot be loaded (", dlerror(), ")"));
  const auto extension = as<ExtensionLookUp>(dlsym(driver, "clGetExtensionFunctionAddress"));
  void* getPlatforms = extension ? extension("clIcdGetPlatformIDsKHR") : nullptr;
  if (!getPlatforms) return problem("is not an OpenCL driver");
  const std::vector<cl_platform_id> ids = list(as<clIcdGetPlatformIDsKHR_fn>(getPlatforms));
  if (ids.empty()) return problem("has no platform: its device is absent, or may not be opened");
  for (cl_platform_id id : ids) {
    if (std::ranges::count(search.platforms, id, &Platform::id)) continue;
    log(LogLevel::Debug, "using ", entry.library, " without a loader");
    search.platforms.push_back({apiOfDriver(id, extension), id});
  }
}

void addDrivers(PlatformSearch& search, const DriverList& drivers) {
  search.problems = drivers.problems;
  for (const DriverList::Entry& entry : drivers.entries) addDriver(search, entry);
}

}  // namespace

PlatformSearch findInstalledPlatforms() {
  PlatformSearch search;
  if (loaderIsWanted()) addLoader(search);
  addDrivers(search, installedDrivers());
  return search;
}

PlatformSearch findNvidiaPlatformBesideCpus() {
  DriverList drivers = installedDrivers();
  const size_t cpus =
      std::erase_if(drivers.entries, [](const auto& entry) { return isCpuLibrary(entry.library); });
  PlatformSearch search;
  // A program that has the loader may want handles that the loader knows.
  if (cpus != 0 &&
      std::ranges::all_of(drivers.entries, isNvidiaLibrary, &DriverList::Entry::library) &&
      !dlopen(kLoader, RTLD_LAZY | RTLD_NOLOAD))
    addDrivers(search, drivers);
  return search;
}

PlatformSearch findBundledPlatforms() {
  PlatformSearch search;
  addDrivers(search, bundledDrivers());
  return search;
}

}  // namespace chip::backend::opencl
