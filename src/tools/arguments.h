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

// Clang would warn that these are unused in a link, in a file with no kernels, or for SPIR-V.
inline Arguments ifNeeded(const Arguments& options) {
  Arguments arguments{"--start-no-unused-arguments"};
  append(arguments, options);
  arguments.emplace_back("--end-no-unused-arguments");
  return arguments;
}

// Clang ignores its own -fgpu-flush-denormals-to-zero for SPIR-V, so a macro tells our plugin.
inline Arguments denormalOptions(bool flushes) {
  return ifNeeded({flushes ? "-D__CHIP_FLUSH_DENORMALS" : "-U__CHIP_FLUSH_DENORMALS"});
}

// Without the "=" and the value, if it has them.
inline std::string_view optionName(std::string_view argument) {
  return argument.substr(0, argument.find('='));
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

  std::string joinedOrNextValue(const std::string& argument) {
    const size_t mark = argument.find('=');
    return mark == std::string::npos ? valueOf(argument) : argument.substr(mark + 1);
  }

 private:
  const Arguments& arguments_;
  size_t index_ = 0;
};

}  // namespace chip::tools
