// Names the platform, for code that a plain compiler builds.
#pragma once

// A build that names an AMD chip is for AMD's platform alone, whatever its build files define.
#if defined(__CHIP_AMD_TARGET)
#undef __HIP_PLATFORM_SPIRV__
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#elif !defined(__HIP_PLATFORM_SPIRV__) && !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_SPIRV__ 1
#endif

#ifndef __CHIP_WARP_SIZE
#define __CHIP_WARP_SIZE 32
#endif

#define HIP_PUBLIC_API __attribute__((visibility("default")))
