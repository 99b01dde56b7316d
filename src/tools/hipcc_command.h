// Turns hipcc's arguments into Clang's.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace chip::tools {

// How hipcc tells its bundler which architectures need PTX: numbers, separated by spaces.
inline constexpr const char* kPtxArchitecturesVariable = "CHIP_PTX_ARCHITECTURES";

struct ClangCommand {
  std::vector<std::string> arguments;  // the program first
  std::set<unsigned> ptxArchitectures;
  // Static libraries whose device code must be added to the arguments.
  std::vector<std::filesystem::path> deviceArchives;
};

// Response files must be expanded already. Throws Failure::InvalidArgument.
ClangCommand clangCommand(const std::vector<std::string>& hipccArguments);

}  // namespace chip::tools
