// Names the platform, for code that a plain compiler builds.
#pragma once

#ifndef __HIP_PLATFORM_SPIRV__
#define __HIP_PLATFORM_SPIRV__ 1
#endif

#define HIP_PUBLIC_API __attribute__((visibility("default")))
