// Arguments as text that a shell splits back into them.
#pragma once

#include "tools/arguments.h"

namespace chip::tools {

inline std::string shellText(const Arguments& arguments) {
  constexpr std::string_view kSpecial = " \t\"'\\$`&|;<>()*?[]{}#!";
  std::string text;
  for (const std::string& argument : arguments) {
    if (!text.empty()) text += ' ';
    for (const char c : argument) {
      if (kSpecial.find(c) != std::string_view::npos) text += '\\';
      text += c;
    }
  }
  return text;
}

}  // namespace chip::tools
