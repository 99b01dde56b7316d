// Compiles and links device code with the toolchain, as child processes. Thread-safe.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace chip::rtc {

using Strings = std::vector<std::string>;

struct Source {
  std::string name;
  std::string text;
  std::map<std::string, std::string> headers;  // by name
  Strings nameExpressions;
};

struct Output {
  std::string log;
  std::string code;      // a code object, or bitcode; empty on failure
  Strings loweredNames;  // one for each name expression
};

// Whether the options ask for bitcode.
bool isRelocatable(const Strings& options);

// Both use the disk cache, and throw Failure::System if the toolchain cannot be run.
Output compile(const Source& source, const Strings& options);
// Each input is bitcode or IR text, a bundle or object that holds bitcode, or an archive of those.
Output link(const Strings& inputs);

}  // namespace chip::rtc
