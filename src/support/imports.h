// What the program and its libraries are linked to.
#pragma once

#include <string_view>

namespace chip {

// Whether a loaded file, other than the one with this code, has a dynamic symbol of that name.
bool isNamedByOtherFile(std::string_view symbol);
// The same for any part of a name, in those files or in the executable alone.
bool otherFileMentions(std::string_view part);
bool programMentions(std::string_view part);

}  // namespace chip
