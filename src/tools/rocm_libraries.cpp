#include "tools/rocm_libraries.h"

#include "support/paths.h"
#include "support/split.h"

namespace chip::tools {

void requireBuiltLibraries(const LibrarySearch& search) {
  for (const std::string& name : split(CHIP_ROCM_LIBRARIES, ' ')) {
    const std::string file = concat("lib", name, ".so");
    if (search.lacks(file) && !std::filesystem::exists(installRoot() / "lib" / file))
      throw Error(Failure::InvalidArgument,
                  concat("CHIP's ", name, " is not built yet: ", CHIP_LIBRARIES_STEP));
  }
}

}  // namespace chip::tools
