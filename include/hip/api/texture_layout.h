// What texture and surface objects point to in device memory. The runtime writes it, and
// hip/device/sampling.h and hip/device/surfaces.h read it, so compiled programs depend on it.
#pragma once

#include <hip/texture_types.h>

// One level of an array, or a range of linear memory. A dimension that it lacks has size 1.
struct __hip_surface {
  char* texels;
  uint64_t rowPitch;
  uint64_t slicePitch;
  int32_t size[3];
  int32_t texelBytes;
};

// A __hip_surface for each level follows it.
struct __hip_texture {
  hipTextureDesc sampling;
  hipChannelFormatKind kind;
  int32_t channels;
  int32_t channelBytes;
  int32_t levels;
} __attribute__((aligned(8)));
