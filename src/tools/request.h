// What a command line asks of the compiler driver.
#pragma once

#include <filesystem>
#include <set>

#include "code/amd_target.h"
#include "tools/arguments.h"
#include "tools/library_search.h"

namespace chip::tools {

class Request {
 public:
  // Response files must be expanded already. Throws Failure::InvalidArgument.
  Request(const Arguments& given, Dialect dialect);

  Dialect dialect;
  // For Clang, in their order, with each input's language named.
  Arguments arguments;
  Arguments objects;
  LibrarySearch libraries;
  std::set<unsigned> ptxArchitectures;
  // The chip that the build stands in for, if it names any.
  std::optional<code::AmdTarget> amdTarget;
  unsigned cudaArchitecture = 0;
  bool hasInputs = false;
  bool hasSources = false;
  bool hasHipSources = false;
  bool hasOptimisationLevel = false;
  bool isRelocatable = false;
  bool isDeviceOnly = false;
  bool stopsBeforeLinking = false;
  // The output is an object or an archive, which takes no libraries.
  bool linksPartially = false;
  // nvcc's -dlink: an object with the linked device code, and none of the inputs' host code.
  bool linksDeviceCodeApart = false;
  bool asksForRuntime = false;
  bool declinesRuntime = false;

 private:
  std::string languageOf(const std::filesystem::path& file) const;
  void addArchitectures(std::string list);
  void chooseAmdTarget();
  void addOption(const std::string& option);
  void addOption(const std::string& option, const std::string& value);
  void addInput(const std::string& file);

  std::string language_ = "none";
  std::vector<code::AmdTarget> amdTargets_;
  // From -Xarch_gfx...: a processor, and an option for it alone.
  std::vector<std::pair<std::string, std::string>> optionsForChips_;
  bool asksForWave64_ = false;
  bool hasOnlyCSources_ = true;
};

}  // namespace chip::tools
