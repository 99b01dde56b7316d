# CMake loads this when a project enables the HIP language.
include(${CMAKE_CURRENT_LIST_DIR}/../hip/hip-common.cmake)

_hip_import_library(hip-lang::host libCHIP.so)
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  # CMake itself passes on CMAKE_HIP_ARCHITECTURES.
  set(_hip_options)
  if(NOT CMAKE_HIP_ARCHITECTURES MATCHES "gfx|native")
    _hip_amd_target_options(_hip_options HIP)
  endif()
  # Bare Clang would warn of an option that CMake itself gives it.
  set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_LINK_LIBRARIES hip-lang::host
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:HIP>:${_HIP_FRONTEND_OPTIONS};${_hip_options};-Qunused-arguments>")
  unset(_hip_options)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
_hip_link_with_driver(HIP)
