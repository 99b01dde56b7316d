/* hipcc and CMake include this ahead of every HIP source. It includes no system header, so that
   those that follow bring the device functions declared here into namespace std. */
#pragma once

#if defined(__HIP__)
#include <hip/api/amd_target.h>
#include <hip/device/c_library.h>
#include <hip/device/c_math.h>
#include <hip/device/clocks.h>
#include <hip/device/standard_library.h>
#endif
