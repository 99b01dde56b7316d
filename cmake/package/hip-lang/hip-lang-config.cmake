# CMake loads this when a project enables the HIP language.
include(${CMAKE_CURRENT_LIST_DIR}/../hip/hip-common.cmake)

_hip_import_library(hip-lang::host libCHIP.so)
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  # Bare Clang would warn of an option that CMake itself gives it.
  set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_LINK_LIBRARIES hip-lang::host
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:HIP>:${_HIP_FRONTEND_OPTIONS};-Qunused-arguments>")
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
_hip_link_with_driver(HIP)
