#include "tools/clang_options.h"

#include <llvm/Config/llvm-config.h>

#include <algorithm>

#if LLVM_VERSION_MAJOR >= 21
#include <llvm/ADT/StringTable.h>
// The names are offsets into one string.
#define OPTTABLE_STR_TABLE_CODE
#include <clang/Driver/Options.inc>
#undef OPTTABLE_STR_TABLE_CODE
#define OPTION_NAME(NAME) &OptionStrTableStorage[NAME]
#else
#define OPTION_NAME(NAME) NAME
#endif

namespace chip::tools {
namespace {

struct Option {
  const char* name;
  const char* kind;
  const char* programs;  // that accept it
};

constexpr Option kOptions[] = {
#define OPTION(PREFIXES, NAME, ID, KIND, GROUP, ALIAS, ALIAS_VALUES, FLAGS, PROGRAMS, ...) \
  {OPTION_NAME(NAME), #KIND, #PROGRAMS},
#include <clang/Driver/Options.inc>
#undef OPTION
};

}  // namespace

bool takesNextArgument(std::string_view option) {
  return std::ranges::any_of(kOptions, [&](const Option& known) {
    const std::string_view kind = known.kind;
    if (!kind.ends_with("Separate") || !std::string_view(known.programs).starts_with("DefaultVis"))
      return false;
    if (kind == "JoinedAndSeparate") return option.starts_with(known.name);
    // The table has one spelling of those that take one dash or two.
    return option == known.name || (option.starts_with("--") && option.substr(1) == known.name);
  });
}

}  // namespace chip::tools
