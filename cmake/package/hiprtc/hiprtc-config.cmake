# find_package(hiprtc CONFIG): hiprtc::hiprtc.
include(${CMAKE_CURRENT_LIST_DIR}/../hip/hip-common.cmake)

_hip_import_library(hiprtc::hiprtc libhiprtc.so.6)
set(hiprtc_INCLUDE_DIRS "${_HIP_ROOT}/include")
set(hiprtc_LIBRARIES hiprtc::hiprtc)
