# Reads table.txt into `functions`, a list of NAME@VERSION, and writes exports.map, second_names.ld,
# unsupported.inc, per_thread.inc and api-support.md in the build folder.
set(table ${CMAKE_CURRENT_LIST_DIR}/table.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(STRINGS ${table} lines REGEX "^[^#]")

set(functions)
set(count_works 0)
set(count_unsupported 0)
foreach(line IN LISTS lines)
  if(line MATCHES "^family (.+)")
    set(status works)
    set(note "")
    string(APPEND page "\n## ${CMAKE_MATCH_1}\n\n| Function | Status | Notes |\n|---|---|---|\n")
  elseif(line MATCHES "^(works|unsupported) (.+)")
    set(status ${CMAKE_MATCH_1})
    set(note "${CMAKE_MATCH_2}")
  elseif(line MATCHES "^  ([A-Za-z0-9_]+) ([0-9.]+)$")
    list(APPEND functions ${CMAKE_MATCH_1}@${CMAKE_MATCH_2})
    string(APPEND second_names "__chip_${CMAKE_MATCH_1} = ${CMAKE_MATCH_1};\n")
    string(APPEND page "| `${CMAKE_MATCH_1}` | ${status} | ${note} |\n")
    math(EXPR count_${status} "${count_${status}} + 1")
    if(status STREQUAL "unsupported")
      string(APPEND unsupported "CHIP_UNSUPPORTED(${CMAKE_MATCH_1}, \"${note}\")\n")
    endif()
  else()
    message(FATAL_ERROR "${table}: cannot read '${line}'")
  endif()
endforeach()

# An _spt function forwards the parameters that the public header declares for it.
set(header ${PROJECT_SOURCE_DIR}/include/hip/api/per_thread.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "[A-Za-z0-9_]+_spt" per_thread_functions "${functions}")
list(TRANSFORM per_thread_functions REPLACE "_spt$" "")
foreach(name IN LISTS per_thread_functions)
  if(NOT declarations MATCHES " ${name}_spt(\\([^)]*\\))")
    message(FATAL_ERROR "${header} does not declare ${name}_spt")
  endif()
  set(parameters "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "[^(,]*[ *]([A-Za-z0-9_]+[,)])" "\\1" arguments "${parameters}")
  string(APPEND per_thread "CHIP_PER_THREAD(${name}, ${parameters}, ${arguments})\n")
endforeach()

# chip_version_script(<variable> <name@version>...): a linker script that exports only these.
function(chip_version_script variable)
  list(TRANSFORM ARGN REPLACE ".*@" "" OUTPUT_VARIABLE versions)
  list(REMOVE_DUPLICATES versions)
  list(SORT versions COMPARE NATURAL)
  set(script)
  set(rest "  local: *;\n")
  foreach(version IN LISTS versions)
    set(names ${ARGN})
    list(FILTER names INCLUDE REGEX "@${version}$")
    list(TRANSFORM names REPLACE "@.*" "")
    list(JOIN names ";\n    " names)
    string(APPEND script "hip_${version} {\n  global:\n    ${names};\n${rest}};\n")
    set(rest "")
  endforeach()
  set(${variable} "${script}" PARENT_SCOPE)
endfunction()

# The libraries in src/rocm reach each function by a second name.
chip_version_script(exports ${functions} __chip_*@private)
file(CONFIGURE OUTPUT second_names.ld CONTENT "${second_names}")
file(CONFIGURE OUTPUT exports.map CONTENT "${exports}")
file(CONFIGURE OUTPUT unsupported.inc CONTENT "${unsupported}")
file(CONFIGURE OUTPUT per_thread.inc CONTENT "${per_thread}")
file(CONFIGURE OUTPUT api-support.md CONTENT "# HIP API support

Made from `src/api/table.txt`; `cmake --build build --target api_support` updates this page.

${count_works} functions work, and ${count_unsupported} return `hipErrorNotSupported`.
[runtime.md](runtime.md) describes their behaviour and limits.
${page}")
