# CMake loads this when a project enables the HIP language.
include(${CMAKE_CURRENT_LIST_DIR}/../hip/hip-common.cmake)

_hip_import_library(hip-lang::host libCHIP.so)
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  # CMake itself passes on a target's HIP_ARCHITECTURES, except on the platform spirv.
  set(_hip_options)
  if(CMAKE_HIP_PLATFORM STREQUAL spirv OR NOT CMAKE_HIP_ARCHITECTURES MATCHES "gfx|native")
    _hip_amd_target_options(_hip_options HIP)
  endif()
  get_filename_component(_hip_compiler "${CMAKE_HIP_COMPILER}" REALPATH)
  if(CMAKE_HIP_PLATFORM STREQUAL spirv AND _hip_compiler STREQUAL "${_HIP_ROOT}/bin/hipcc")
    set(_hip_own "$<FILTER:$<TARGET_PROPERTY:HIP_ARCHITECTURES>,INCLUDE,^(gfx|native|sm_)>")
    string(REPLACE ";" "$<SEMICOLON>" _hip_options "${_hip_options}")
    set(_hip_options
        "$<IF:$<BOOL:${_hip_own}>,--offload-arch=$<JOIN:${_hip_own},$<COMMA>>,${_hip_options}>")
  endif()
  # Bare Clang would warn of an option that CMake itself gives it.
  set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_LINK_LIBRARIES hip-lang::host
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:HIP>:${_HIP_FRONTEND_OPTIONS};${_hip_options};-Qunused-arguments>")
  unset(_hip_options)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
_hip_link_with_driver(HIP)
