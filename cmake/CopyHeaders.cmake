# Run with `source` and `build` set. It copies include/ to the build folder, and protects the copies
# from a program's macros: with -DN=1024 or `#define min(a, b)`, `template <unsigned N>` must still
# parse. The outermost of our headers hides any macro that has a name which they use, and restores
# it at its end. tests/rocm/user_macros.sh checks this.
cmake_policy(VERSION 3.25)

# Macros with these names stay visible. A program that defines one means it for our headers too.
set(visible
  # Reserved names, the API's own, and settings.
  "_.*" "(hip|cuda|nvrtc).+" "(HIP|CU|NV)[A-Z]*_.*" "u?(char|short|int|long|float|double|dim)[1-4]|half2?"
  # Keywords, and what the standard headers define as macros, which restoring would undo.
  "auto|bool|char|const|double|extern|false|float|inline|int|long|new|delete|private|protected"
  "and|or|xor|not|short|signed|static|true|unsigned|void|volatile|alignas|alignof|static_assert|assert|offsetof"
  "NULL|NAN|INFINITY|U?(INT|LONG|SIZE|CHAR|FLT|DBL)[0-9]*_.*|std(in|out|err)|is(nan|inf|finite)|signbit"
  # What programs redirect, as with `#define malloc rpl_malloc`.
  "malloc|free|printf|abort|mem(cpy|move|set)|u?int[0-9a-z]*_t|size_t|ptrdiff_t")

function(write_if_changed file text)
  if(EXISTS ${file})
    file(READ ${file} old)
  endif()
  if(NOT "${old}" STREQUAL "${text}")
    file(WRITE ${file} "${text}")
  endif()
endfunction()

set(opening [[
#pragma push_macro("__CHIP_MACROS_HIDDEN")
#ifndef __CHIP_MACROS_HIDDEN
#include <chip/hide_macros.h>
#endif
]])
set(closing [[

#pragma pop_macro("__CHIP_MACROS_HIDDEN")
#ifndef __CHIP_MACROS_HIDDEN
#include <chip/restore_macros.h>
#endif
]])

file(GLOB_RECURSE headers RELATIVE ${source} ${source}/include/*)
foreach(header IN LISTS headers)
  file(READ ${source}/${header} text)
  if(header MATCHES "\\.h$")
    string(APPEND code "${text}")
    set(text "${opening}${text}${closing}")
  endif()
  write_if_changed(${build}/${header} "${text}")
endforeach()

string(REGEX MATCHALL "#define [A-Za-z0-9_]+" own_macros "${code}")
list(TRANSFORM own_macros REPLACE "#define " "")
# Comments, strings, other directives and numbers hold no names.
string(REGEX REPLACE "//[^\n]*|/\\*[^*]*\\*/|\"[^\"\n]*\"|#(include|if|elif|pragma)[^\n]*" " " code "${code}")
string(REGEX MATCHALL "[A-Za-z0-9_]+" names "${code}")
list(REMOVE_DUPLICATES names)
list(FILTER names EXCLUDE REGEX "^([0-9].*|defined)$")
foreach(pattern IN LISTS visible)
  list(FILTER names EXCLUDE REGEX "^(${pattern})$")
endforeach()
list(REMOVE_ITEM names ${own_macros})
list(SORT names)

set(hide "// Made by the build. Hides a program's macros from CHIP's headers.\n#define __CHIP_MACROS_HIDDEN\n")
set(restore "// Made by the build. Undoes hide_macros.h.\n")
foreach(name IN LISTS names)
  string(APPEND hide "#pragma push_macro(\"${name}\")\n#undef ${name}\n")
  string(APPEND restore "#pragma pop_macro(\"${name}\")\n")
endforeach()
write_if_changed(${build}/include/chip/hide_macros.h "${hide}")
write_if_changed(${build}/include/chip/restore_macros.h "${restore}")
