# Shared by the hip, hip-lang and hiprtc packages.
get_filename_component(_HIP_ROOT "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_HIP_ROOT "${_HIP_ROOT}/../../.." ABSOLUTE)
# Projects set this too, often to the `hip` folder of an older ROCm, and search relative to it.
if(NOT HIP_ROOT_DIR)
  set(HIP_ROOT_DIR "${_HIP_ROOT}")
endif()

# The plugin gives device code the host's types. The remark makes Clang keep source lines.
set(_HIP_FRONTEND_OPTIONS "-fplugin=${_HIP_ROOT}/lib/chip/frontend.so"
    "SHELL:-Xarch_device -Rpass=no-such-pass")

include(${CMAKE_CURRENT_LIST_DIR}/hip-llvm-version.cmake)
if(_HIP_LLVM_VERSION GREATER 19)
  # There Clang finds the wrapper that limits the translator's SPIR-V extensions.
  list(APPEND _HIP_FRONTEND_OPTIONS "-B${_HIP_ROOT}/libexec/chip/wrappers")
endif()

# The AMD chips that the project names, by ROCm's variables. With any, the platform is AMD's.
set(_HIP_AMD_TARGETS ${GPU_TARGETS})
if(NOT _HIP_AMD_TARGETS)
  set(_HIP_AMD_TARGETS ${AMDGPU_TARGETS})
endif()
if(NOT _HIP_AMD_TARGETS)
  set(_HIP_AMD_TARGETS ${CMAKE_HIP_ARCHITECTURES})
endif()
string(REGEX MATCHALL "gfx[^;, ]+|native" _HIP_AMD_TARGETS "${_HIP_AMD_TARGETS}")
if(NOT _HIP_AMD_TARGETS AND (HIP_PLATFORM STREQUAL "amd" OR "$ENV{HIP_PLATFORM}" STREQUAL "amd"))
  execute_process(COMMAND "${_HIP_ROOT}/bin/amdgpu-arch" OUTPUT_VARIABLE _HIP_AMD_TARGETS
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
set(_HIP_PLATFORM_MACRO __HIP_PLATFORM_SPIRV__)
if(_HIP_AMD_TARGETS)
  set(_HIP_PLATFORM_MACRO __HIP_PLATFORM_AMD__)
endif()

# Sets <variable> to the options that make the language's compiler build for those chips.
function(_hip_amd_target_options variable language)
  list(TRANSFORM _HIP_AMD_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE options)
  get_filename_component(compiler "${CMAKE_${language}_COMPILER}" REALPATH)
  if(options AND NOT compiler STREQUAL "${_HIP_ROOT}/bin/hipcc")
    # Clang itself would compile for the real chip, so it gets only the macros.
    execute_process(COMMAND "${_HIP_ROOT}/bin/hipcc" ${options} --chip-macros
                    OUTPUT_VARIABLE macros OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(options "SHELL:${macros}")
  endif()
  set(${variable} ${options} PARENT_SCOPE)
endfunction()

function(_hip_import_library target file)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} SHARED IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${_HIP_ROOT}/lib/${file}"
    IMPORTED_SONAME ${file}
    INTERFACE_COMPILE_DEFINITIONS ${_HIP_PLATFORM_MACRO}=1
    INTERFACE_INCLUDE_DIRECTORIES "${_HIP_ROOT}/include"
    INTERFACE_LINK_DIRECTORIES "${_HIP_ROOT}/lib")  # for its C++ library, if the system's is older
endfunction()

# Only CHIP's driver finds the device code that -fgpu-rdc leaves in objects and static libraries, so
# it links in place of the language's compiler.
function(_hip_link_with_driver language)
  get_filename_component(compiler "${CMAKE_${language}_COMPILER}" REALPATH)
  if(compiler STREQUAL "${_HIP_ROOT}/bin/hipcc")
    return()
  endif()
  foreach(rule LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
    string(REPLACE "<CMAKE_${language}_COMPILER>" "\"${_HIP_ROOT}/bin/amdclang++\"" command
           "${CMAKE_${language}_${rule}}")
    set(CMAKE_${language}_${rule} "${command}" PARENT_SCOPE)
  endforeach()
endfunction()
