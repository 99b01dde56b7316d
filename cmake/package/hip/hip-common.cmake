# Shared by the hip, hip-lang and hiprtc packages.
get_filename_component(HIP_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(HIP_ROOT_DIR "${HIP_ROOT_DIR}/../../.." ABSOLUTE)

# The plugin gives device code the host's types. The remark makes Clang keep source lines.
set(_HIP_FRONTEND_OPTIONS "-fplugin=${HIP_ROOT_DIR}/lib/chip/frontend.so"
    "SHELL:-Xarch_device -Rpass=no-such-pass")

include(${CMAKE_CURRENT_LIST_DIR}/hip-llvm-version.cmake)
if(_HIP_LLVM_VERSION GREATER 19)
  # There Clang finds the wrapper that limits the translator's SPIR-V extensions.
  list(APPEND _HIP_FRONTEND_OPTIONS "-B${HIP_ROOT_DIR}/libexec/chip/wrappers")
endif()

function(_hip_import_library target file)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} SHARED IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${HIP_ROOT_DIR}/lib/${file}"
    IMPORTED_SONAME ${file}
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_SPIRV__=1
    INTERFACE_INCLUDE_DIRECTORIES "${HIP_ROOT_DIR}/include"
    INTERFACE_LINK_DIRECTORIES "${HIP_ROOT_DIR}/lib")  # for its C++ library, if the system's is older
endfunction()

# Only CHIP's driver finds the device code that -fgpu-rdc leaves in objects and static libraries, so
# it links in place of the language's compiler.
function(_hip_link_with_driver language)
  get_filename_component(compiler "${CMAKE_${language}_COMPILER}" REALPATH)
  if(compiler STREQUAL "${HIP_ROOT_DIR}/bin/hipcc")
    return()
  endif()
  foreach(rule LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
    string(REPLACE "<CMAKE_${language}_COMPILER>" "\"${HIP_ROOT_DIR}/bin/amdclang++\"" command
           "${CMAKE_${language}_${rule}}")
    set(CMAKE_${language}_${rule} "${command}" PARENT_SCOPE)
  endforeach()
endfunction()
