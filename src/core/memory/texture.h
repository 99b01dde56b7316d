// Texture and surface objects. Each is the device address of a description that kernels read.
#pragma once

#include <hip/api/texture_layout.h>

#include <optional>

#include "core/memory/array.h"

namespace chip::core {

// As the program gave them.
struct TextureDescriptions {
  hipResourceDesc resource;
  hipTextureDesc sampling;
  std::optional<hipResourceViewDesc> view;
};

// The HIP_TRSF flags that say the same.
inline unsigned driverFlagsOf(const hipTextureDesc& sampling) {
  return (sampling.readMode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
         (sampling.normalizedCoords ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
         (sampling.sRGB ? HIP_TRSF_SRGB : 0);
}

hipTextureObject_t createTexture(const TextureDescriptions& descriptions);
TextureDescriptions describeTexture(hipTextureObject_t texture);
// What kernels read at the address, if that is a texture object.
std::optional<__hip_texture> textureAt(const void* address);
void destroyTexture(hipTextureObject_t texture);

hipSurfaceObject_t createSurface(const hipResourceDesc& resource);
void destroySurface(hipSurfaceObject_t surface);

// Surfaces too.
void destroyTexturesOf(const Device& device);

}  // namespace chip::core
