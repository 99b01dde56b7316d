#include "backend/opencl/platforms.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "support/files.h"
#include "support/log.h"
#include "support/paths.h"

namespace chip::backend::opencl {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return std::string(trimmed(value ? value : ""));
}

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
  void* loader = openLibrary("libOpenCL.so.1");
  void* getPlatforms = loader ? dlsym(loader, "clGetPlatformIDs") : nullptr;
  Dl_info file;
  if (!getPlatforms || !dladdr(getPlatforms, &file)) return;
  log(LogLevel::Debug, "the OpenCL loader is ", file.dli_fname);
  const Api api = apiByName([&](const char* name) { return dlsym(loader, name); });
  for (cl_platform_id id : list(as<clIcdGetPlatformIDsKHR_fn>(getPlatforms))) {
    search.platforms.push_back({api, id});
  }
}

void addDriver(PlatformSearch& search, const std::string& library, const std::string& namedBy) {
  const auto problem = [&](std::string_view what) {
    search.problems.push_back(concat(namedBy, " names ", library, ", which ", what));
  };
  void* driver = openLibrary(library);
  if (!driver) return problem(concat("cannot be loaded (", dlerror(), ")"));
  const auto extension = as<ExtensionLookUp>(dlsym(driver, "clGetExtensionFunctionAddress"));
  void* getPlatforms = extension ? extension("clIcdGetPlatformIDsKHR") : nullptr;
  if (!getPlatforms) return problem("is not an OpenCL driver");
  const std::vector<cl_platform_id> ids = list(as<clIcdGetPlatformIDsKHR_fn>(getPlatforms));
  if (ids.empty()) return problem("has no platform: its device is absent, or may not be opened");
  for (cl_platform_id id : ids) {
    if (std::ranges::count(search.platforms, id, &Platform::id)) continue;
    log(LogLevel::Debug, "using ", library, " without a loader");
    search.platforms.push_back({apiOfDriver(id, extension), id});
  }
}

void addIcdFile(PlatformSearch& search, const fs::path& file) {
  try {
    addDriver(search, std::string(trimmed(readFile(file))), file);
  } catch (const Error& error) {
    search.problems.emplace_back(error.what());
  }
}

void addFolder(PlatformSearch& search, const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (file.extension() == ".icd") files.push_back(file);
  }
  if (files.empty()) search.problems.push_back(folder.string() + " lists no OpenCL driver");
  std::ranges::sort(files);
  for (const fs::path& file : files) addIcdFile(search, file);
}

constexpr const char* kSystemVendors = "/etc/OpenCL/vendors";

// As in ocl-icd, OCL_ICD_VENDORS may name a folder, an .icd file or a library.
void addVendors(PlatformSearch& search, const fs::path& vendors) {
  std::error_code missing;
  if (!vendors.has_extension() || fs::is_directory(vendors, missing)) {
    addFolder(search, vendors);
  } else if (vendors.extension() == ".icd") {
    addIcdFile(search, vendors.has_parent_path() ? vendors : kSystemVendors / vendors);
  } else {
    addDriver(search, vendors, "OCL_ICD_VENDORS");
  }
}

}  // namespace

bool userChoseDrivers() {
  return !variable("OCL_ICD_VENDORS").empty() || !variable("OCL_ICD_FILENAMES").empty();
}

PlatformSearch findInstalledPlatforms() {
  PlatformSearch search;
  const std::string vendors = variable("OCL_ICD_VENDORS");
  std::istringstream libraries(variable("OCL_ICD_FILENAMES"));
  // Given only libraries, a loader would add the system's drivers or ignore the setting.
  if (!vendors.empty() || !userChoseDrivers()) addLoader(search);
  for (std::string library; std::getline(libraries, library, ':');) {
    if (!library.empty()) addDriver(search, library, "OCL_ICD_FILENAMES");
  }
  if (!vendors.empty()) addVendors(search, vendors);
  if (userChoseDrivers()) return search;

  addFolder(search, kSystemVendors);
  // Containers are often given NVIDIA's libraries without the .icd file.
  constexpr const char* kNvidiaDriver = "libnvidia-opencl.so.1";
  if (openLibrary(kNvidiaDriver)) addDriver(search, kNvidiaDriver, "the library path");
  return search;
}

PlatformSearch findBundledPlatforms() {
  PlatformSearch search;
  std::error_code missing;
  const fs::path folder = dataFile("opencl-vendors");
  if (fs::exists(folder, missing)) addFolder(search, folder);
  return search;
}

}  // namespace chip::backend::opencl
