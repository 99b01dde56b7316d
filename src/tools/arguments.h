// Command lines, as the compiler driver handles them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace chip::tools {

using Arguments = std::vector<std::string>;

// The driver has several names, and each stands in for another compiler.
enum class Dialect {
  Hipcc,     // C++ files are HIP, and the default is -O3
  Cucc,      // nvcc: only .cu files have kernels, and they see CUDA's names
  ClangCxx,  // ROCm's clang++, which CMake calls
  ClangC,
};

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

inline bool startsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

inline void append(Arguments& to, const Arguments& more) {
  to.insert(to.end(), more.begin(), more.end());
}

// Clang's options whose next argument may look like a source file or another option.
inline bool takesNextArgument(std::string_view option) {
  // clang-format off
  return isOneOf(option, {
      "-o", "-B", "-D", "-I", "-MF", "-MJ", "-MQ", "-MT", "-T", "-U", "-Xarch_device", "-Xarch_host",
      "-Xassembler", "-Xclang", "-Xlinker", "-Xpreprocessor", "-e", "-idirafter", "-imacros",
      "-include", "-include-pch", "-iprefix", "-iquote", "-isysroot", "-isystem", "-ivfsoverlay",
      "-iwithprefix", "-mllvm", "-rpath", "-target", "-u", "-z", "--config", "--param", "--sysroot"});
  // clang-format on
}

class ArgumentReader {
 public:
  explicit ArgumentReader(const Arguments& arguments) : arguments_(arguments) {}

  // Null at the end.
  const std::string* next() { return index_ < arguments_.size() ? &arguments_[index_++] : nullptr; }
  std::string_view peek() const {
    return index_ < arguments_.size() ? std::string_view(arguments_[index_]) : "";
  }

  const std::string& valueOf(std::string_view option) {
    const std::string* value = next();
    if (!value) throw Error(Failure::InvalidArgument, concat(option, " needs a value"));
    return *value;
  }

 private:
  const Arguments& arguments_;
  size_t index_ = 0;
};

}  // namespace chip::tools
