// Where a library finds the files that it loads.
#pragma once

#include <dlfcn.h>

#include <filesystem>

namespace chip {

// lib/chip, beside the calling library. Call it as that loads, since the library's own path may be
// relative to the working folder.
static std::filesystem::path dataFolder() {
  Dl_info self;
  std::error_code ignored;
  if (!dladdr(reinterpret_cast<void*>(dataFolder), &self)) return {};
  return std::filesystem::canonical(self.dli_fname, ignored).parent_path() / "chip";
}

}  // namespace chip
