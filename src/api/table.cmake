# Reads table.txt, and writes exports.map, unsupported.inc and api-support.md in the build folder.
set(table ${CMAKE_CURRENT_LIST_DIR}/table.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(STRINGS ${table} lines REGEX "^[^#]")

set(versions)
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
    list(APPEND versions ${CMAKE_MATCH_2})
    string(APPEND exports_${CMAKE_MATCH_2} "    ${CMAKE_MATCH_1};\n")
    string(APPEND page "| `${CMAKE_MATCH_1}` | ${status} | ${note} |\n")
    math(EXPR count_${status} "${count_${status}} + 1")
    if(status STREQUAL "unsupported")
      string(APPEND unsupported "CHIP_UNSUPPORTED(${CMAKE_MATCH_1}, \"${note}\")\n")
    endif()
  else()
    message(FATAL_ERROR "${table}: cannot read '${line}'")
  endif()
endforeach()

list(REMOVE_DUPLICATES versions)
list(SORT versions COMPARE NATURAL)
set(rest "  local: *;\n")
foreach(version IN LISTS versions)
  string(APPEND exports "hip_${version} {\n  global:\n${exports_${version}}${rest}};\n")
  set(rest "")
endforeach()

file(CONFIGURE OUTPUT exports.map CONTENT "${exports}")
file(CONFIGURE OUTPUT unsupported.inc CONTENT "${unsupported}")
file(CONFIGURE OUTPUT api-support.md CONTENT "# HIP API support

Made from `src/api/table.txt`; `cmake --build build --target api_support` updates this page.

${count_works} functions work, and ${count_unsupported} return `hipErrorNotSupported`.
[runtime.md](runtime.md) describes their behaviour and limits.
${page}")
