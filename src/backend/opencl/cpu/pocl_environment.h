// PoCL compiles through files and child processes. These keep that working in any program.
#pragma once

#include <optional>
#include <string>

namespace chip::backend::opencl::cpu {

// If PoCL's cache cannot be used, a PoCL that starts within this scope gets a temporary one.
class UsablePoclCache {
 public:
  UsablePoclCache();
  ~UsablePoclCache();
  UsablePoclCache(const UsablePoclCache&) = delete;
  UsablePoclCache& operator=(const UsablePoclCache&) = delete;

 private:
  bool isReplaced_ = false;
  std::optional<std::string> setting_;
};

// Makes three changes to a loaded PoCL, which other processes do not inherit:
// - A program that ignores SIGCHLD, or reaps every child, takes the exit status of PoCL's
//   translator and linker. PoCL now takes such a child for successful, and looks for its output.
// - It would compile each kernel again at launch, for the work-group's size, and leave that out of
//   the binary. It now uses the binary's code, unless POCL_WORK_GROUP_SPECIALIZATION is set.
// - Its threads spin before they sleep; see pocl_waits.h.
void adjustPocl();

}  // namespace chip::backend::opencl::cpu
