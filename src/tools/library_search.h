// Follows the linker's arguments, to know which libraries it will read.
#pragma once

#include <filesystem>

#include "tools/arguments.h"

namespace chip::tools {

class LibrarySearch {
 public:
  // A file, or an option with any value joined to it.
  void see(std::string_view argument);

  // Each once.
  std::vector<std::filesystem::path> archives() const;

  // Whether an -l asks for this file, and no folder that the command or LIBRARY_PATH names has it.
  bool lacks(const std::string& file) const;

 private:
  Arguments searchedFolders() const;

  bool wantsStatic_ = false;
  Arguments folders_;
  Arguments files_;
  std::vector<Arguments> libraries_;  // for each -l, the files that would do, the best first
};

}  // namespace chip::tools
