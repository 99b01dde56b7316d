# find_package(HIP MODULE), for projects from before CMake knew HIP. hipcc compiles their .hip and
# .cu files, and those with the property HIP_SOURCE_PROPERTY_FORMAT:
#   hip_add_executable(<name> <source>... [HIPCC_OPTIONS <option>...] [CLANG_OPTIONS <option>...])
#   hip_add_library(<name> [STATIC|SHARED|MODULE] <source>... [the same options])
find_package(hip CONFIG QUIET REQUIRED NO_DEFAULT_PATH PATHS "${CMAKE_CURRENT_LIST_DIR}")
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS _HIP_ROOT VERSION_VAR HIP_VERSION)

# Sets <variable> to the arguments, with an object in place of each HIP source.
function(_hip_compile_sources variable target)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "HIPCC_OPTIONS;CLANG_OPTIONS;NVCC_OPTIONS;HCC_OPTIONS")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(REPLACE ";" " " flags "${CMAKE_CXX_FLAGS};${HIP_HIPCC_FLAGS};${HIP_CLANG_FLAGS};"
                               "${HIP_HIPCC_FLAGS_${type}};${HIP_CLANG_FLAGS_${type}};"
                               "${given_HIPCC_OPTIONS};${given_CLANG_OPTIONS}")
  separate_arguments(flags UNIX_COMMAND "${flags}")
  # The project's own options may name a chip too.
  if(NOT flags MATCHES "gfx")
    list(TRANSFORM _HIP_AMD_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE chips)
    list(APPEND flags ${chips})
  endif()
  if(CMAKE_CXX_STANDARD)
    list(PREPEND flags -std=c++${CMAKE_CXX_STANDARD})
  endif()
  set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(result)
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    get_source_file_property(is_hip "${source}" HIP_SOURCE_PROPERTY_FORMAT)
    if(NOT is_hip AND NOT source MATCHES "\\.(cu|hip)$")
      list(APPEND result "${source}")
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    list(LENGTH result number)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}_hip_${number}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${HIP_HIPCC_EXECUTABLE}" -fPIC ${flags} "-I$<JOIN:${folders},;-I>"
              "-D$<JOIN:${macros},;-D>" -MD -MF "${object}.d" -x hip -c "${source}" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND result "${object}")
  endforeach()
  set(${variable} ${result} PARENT_SCOPE)
endfunction()

# By its properties, which leaves the project free to use either form of target_link_libraries.
function(_hip_use_runtime target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES hip::host)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()

_hip_link_with_driver(CXX)

function(hip_add_executable target)
  _hip_compile_sources(sources ${target} ${ARGN})
  add_executable(${target} ${sources})
  _hip_use_runtime(${target})
endfunction()

function(hip_add_library target)
  _hip_compile_sources(sources ${target} ${ARGN})
  add_library(${target} ${sources})
  _hip_use_runtime(${target})
endfunction()
