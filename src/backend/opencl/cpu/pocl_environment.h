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

// A program that ignores SIGCHLD, or reaps every child, takes the exit status of PoCL's translator
// and linker. This makes PoCL take such a child for successful; it then looks for its output.
void tolerateReapedChildren();

}  // namespace chip::backend::opencl::cpu
