#include "backend/opencl/driver_list.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "support/environment.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/split.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSystemVendors = "/etc/OpenCL/vendors";

// The CUDA toolkit's loader cuts this list at each colon, in the environment itself. A program that
// has used that loader would show us only the first driver, so the list is noted when we are
// loaded.
struct NotedFileNames {
  const char* place = std::getenv("OCL_ICD_FILENAMES");
  size_t size = place ? std::strlen(place) : 0;
};
const NotedFileNames kNotedFileNames;

std::string fileNames() {
  const char* now = std::getenv("OCL_ICD_FILENAMES");
  if (!now) return "";
  std::string names(now, now == kNotedFileNames.place ? kNotedFileNames.size : std::strlen(now));
  std::ranges::replace(names, '\0', ':');
  return std::string(trimmed(names));
}

std::string variable(const char* name) { return std::string(trimmed(environmentVariable(name))); }

bool userChoseDrivers() {
  return !variable("OCL_ICD_VENDORS").empty() || !variable("OCL_ICD_FILENAMES").empty();
}

void addIcdFile(DriverList& list, const fs::path& file) try {
  const std::string library(trimmed(readFile(file)));
  if (library.empty())
    list.problems.push_back(file.string() + " is empty");
  else
    list.entries.push_back({library, file});
} catch (const Error& error) {
  list.problems.emplace_back(error.what());
}

void addFolder(DriverList& list, const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
    if (file.extension() == ".icd") files.push_back(file);
  }
  if (files.empty()) {
    list.problems.push_back(concat(folder.string(), " lists no OpenCL driver",
                                   unreadable ? concat(" (", unreadable.message(), ')') : ""));
  }
  std::ranges::sort(files);
  for (const fs::path& file : files) addIcdFile(list, file);
}

// As in ocl-icd, OCL_ICD_VENDORS may name a folder, an .icd file or a library.
void addVendors(DriverList& list, const fs::path& vendors) {
  std::error_code missing;
  if (!vendors.has_extension() || fs::is_directory(vendors, missing)) {
    addFolder(list, vendors);
  } else if (vendors.extension() == ".icd") {
    addIcdFile(list, vendors.has_parent_path() ? vendors : kSystemVendors / vendors);
  } else {
    list.entries.push_back({vendors, "OCL_ICD_VENDORS"});
  }
}

}  // namespace

bool loaderIsWanted() { return !variable("OCL_ICD_VENDORS").empty() || !userChoseDrivers(); }

DriverList installedDrivers() {
  DriverList list;
  for (const std::string& library : split(fileNames(), ':')) {
    if (!library.empty()) list.entries.push_back({library, "OCL_ICD_FILENAMES"});
  }
  if (const std::string vendors = variable("OCL_ICD_VENDORS"); !vendors.empty())
    addVendors(list, vendors);
  if (userChoseDrivers()) return list;

  addFolder(list, kSystemVendors);
  // Containers are often given NVIDIA's libraries without the .icd file.
  list.entries.push_back({"libnvidia-opencl.so.1", "the library path", /*isGuess=*/true});
  return list;
}

DriverList bundledDrivers() {
  DriverList list;
  std::error_code missing;
  const fs::path folder = dataFile("opencl-vendors");
  if (!userChoseDrivers() && fs::exists(folder, missing)) addFolder(list, folder);
  return list;
}

}  // namespace chip::backend::opencl
