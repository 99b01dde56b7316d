#include "code/access_lines.h"

#include <algorithm>
#include <charconv>

#include "code/hash.h"
#include "support/split.h"
#include "support/text.h"

namespace chip::code {

// Mangled names can be longer than the lines themselves.
std::string accessLinesKey(std::string_view kernel) { return "lines." + hashOf(kernel); }

std::string toText(const std::vector<SourceLine>& lines) {
  std::string text;
  std::string_view current;
  for (const auto& [file, line] : lines) {
    if (line != 0 && file != current) {
      current = file;
      text += '@';
      std::ranges::replace_copy(file, std::back_inserter(text), '\n', ' ');
      text += '\n';
    }
    text += std::to_string(line) + '\n';
  }
  return text;
}

std::vector<SourceLine> accessLinesFromText(const std::string& text) {
  std::vector<SourceLine> lines;
  std::string file;
  for (const std::string& row : split(text, '\n')) {
    if (row.starts_with('@'))
      file = row.substr(1);
    else
      std::from_chars(row.data(), row.data() + row.size(), lines.emplace_back(file).line);
  }
  return lines;
}

}  // namespace chip::code
