// The source line of each load, store and atomic of a kernel, in the order of its SPIR-V. They are
// kept in a record beside the code, so drivers never see them and moving a line rebuilds nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chip::code {

struct SourceLine {
  std::string file;
  uint32_t line = 0;  // zero if unknown
};

std::string accessLinesKey(std::string_view kernel);

// One row for each line number, and a row "@FILE" wherever the file changes.
std::string toText(const std::vector<SourceLine>& lines);
std::vector<SourceLine> accessLinesFromText(const std::string& text);

}  // namespace chip::code
