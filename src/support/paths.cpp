#include "support/paths.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

namespace chip {
namespace {

namespace fs = std::filesystem;

fs::path thisFile() {
  Dl_info info;
  link_map* map = nullptr;
  dladdr1(reinterpret_cast<void*>(&thisFile), &info, reinterpret_cast<void**>(&map),
          RTLD_DL_LINKMAP);
  // /proc/self/exe is not the program if that was started through the dynamic loader.
  const char* path =
      *map->l_name ? map->l_name : reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

fs::path findRoot() {
  const fs::path fileFolder = thisFile().parent_path();
  for (fs::path folder = fileFolder; folder.has_relative_path(); folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::exists(folder / "lib/chip", ignored)) return folder;
  }
  return fileFolder.parent_path();
}

}  // namespace

fs::path installRoot() {
  // Never destroyed: the runtime is still called during static destruction.
  static const fs::path* const root = new fs::path(findRoot());
  return *root;
}

// A library's path may be relative, so resolve it before the program can change folder.
__attribute__((constructor)) static void rememberRoot() { installRoot(); }

}  // namespace chip
