# find_package(hip CONFIG): hip::host for the API, and hip::device to compile C++ files as HIP.
include(${CMAKE_CURRENT_LIST_DIR}/hip-common.cmake)

foreach(_hip_prefix hip HIP)
  set(${_hip_prefix}_INCLUDE_DIR "${_HIP_ROOT}/include")
  set(${_hip_prefix}_INCLUDE_DIRS "${_HIP_ROOT}/include")
  set(${_hip_prefix}_LIB_INSTALL_DIR "${_HIP_ROOT}/lib")
  set(${_hip_prefix}_BIN_INSTALL_DIR "${_HIP_ROOT}/bin")
  set(${_hip_prefix}_HIPCC_EXECUTABLE "${_HIP_ROOT}/bin/hipcc")
  set(${_hip_prefix}_HIPCONFIG_EXECUTABLE "${_HIP_ROOT}/bin/hipconfig")
  set(${_hip_prefix}_LIBRARY hip::host hip::device)
  set(${_hip_prefix}_LIBRARIES hip::host hip::device)
  foreach(_hip_part "" _MAJOR _MINOR _PATCH)
    set(${_hip_prefix}_VERSION${_hip_part} ${${CMAKE_FIND_PACKAGE_NAME}_VERSION${_hip_part}})
  endforeach()
endforeach()
unset(_hip_prefix)
set(HIP_COMPILER clang)
if(_HIP_AMD_TARGETS)
  set(HIP_PLATFORM amd)
  set(HIP_RUNTIME rocclr)
  if(NOT GPU_TARGETS)
    set(GPU_TARGETS ${_HIP_AMD_TARGETS})
  endif()
else()
  set(HIP_PLATFORM spirv)
  set(HIP_RUNTIME chip)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND
   CMAKE_CXX_COMPILER_VERSION MATCHES "^${_HIP_LLVM_VERSION}\\.1\\.")
  _hip_link_with_driver(CXX)
elseif(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_HIP_COMPILER_LOADED AND NOT hip_FIND_QUIETLY AND
       NOT TARGET hip::host)
  message(STATUS "hip: this C++ compiler can call HIP's API but cannot compile kernels. For those, "
                 "configure with -DCMAKE_CXX_COMPILER=${HIP_HIPCC_EXECUTABLE}")
endif()

if(TARGET hip::host)
  return()
endif()

_hip_import_library(hip::amdhip64 libamdhip64.so.6)
_hip_import_library(hip::host libCHIP.so)

add_library(hip::device INTERFACE IMPORTED)
_hip_amd_target_options(_hip_options CXX)
list(APPEND _hip_options "SHELL:-x hip" --offload=spirv64 "--hip-path=${_HIP_ROOT}" -nogpulib
    "SHELL:-include \"${_HIP_ROOT}/include/hip/spirv_fixups.h\"" ${_HIP_FRONTEND_OPTIONS})
set_target_properties(hip::device PROPERTIES
  INTERFACE_LINK_LIBRARIES hip::host
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:${_hip_options}>")
unset(_hip_options)
