// Texture and surface objects, described in the style of either API.
#include <algorithm>

#include "api/call.h"
#include "core/memory/texture.h"

namespace {

// The two styles give their enumerations the same values.
template <class To, class From>
void convert(To& to, const From& from) {
  to = static_cast<To>(from);
}

template <class To, class From>
To convertedView(const From& from) {
  To to{{},
        from.width,
        from.height,
        from.depth,
        from.firstMipmapLevel,
        from.lastMipmapLevel,
        from.firstLayer,
        from.lastLayer};
  convert(to.format, from.format);
  return to;
}

template <class To, class From>
To convertedSampling(const From& from) {
  To to{};
  for (int axis = 0; axis < 3; ++axis) convert(to.addressMode[axis], from.addressMode[axis]);
  convert(to.filterMode, from.filterMode);
  convert(to.mipmapFilterMode, from.mipmapFilterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  std::ranges::copy(from.borderColor, to.borderColor);
  return to;
}

hipResourceDesc runtimeResource(const HIP_RESOURCE_DESC& driver) {
  hipResourceDesc resource{};
  convert(resource.resType, driver.resType);
  const auto& linear = driver.res.linear;
  const auto& pitched = driver.res.pitch2D;
  if (resource.resType == hipResourceTypeLinear) {
    resource.res.linear = {linear.devPtr,
                           ElementFormat(linear.format, linear.numChannels).description(),
                           linear.sizeInBytes};
  } else if (resource.resType == hipResourceTypePitch2D) {
    resource.res.pitch2D = {pitched.devPtr,
                            ElementFormat(pitched.format, pitched.numChannels).description(),
                            pitched.width, pitched.height, pitched.pitchInBytes};
  } else if (resource.resType == hipResourceTypeArray) {
    resource.res.array = {driver.res.array.hArray};
  } else {
    resource.res.mipmap = {driver.res.mipmap.hMipmappedArray};
  }
  return resource;
}

HIP_RESOURCE_DESC driverResource(const hipResourceDesc& resource) {
  HIP_RESOURCE_DESC driver{};
  convert(driver.resType, resource.resType);
  const auto& linear = resource.res.linear;
  const auto& pitched = resource.res.pitch2D;
  if (resource.resType == hipResourceTypeLinear) {
    const ElementFormat format(linear.desc);
    driver.res.linear = {linear.devPtr, format.arrayFormat(), format.channels, linear.sizeInBytes};
  } else if (resource.resType == hipResourceTypePitch2D) {
    const ElementFormat format(pitched.desc);
    driver.res.pitch2D = {pitched.devPtr, format.arrayFormat(), format.channels,
                          pitched.width,  pitched.height,       pitched.pitchInBytes};
  } else if (resource.resType == hipResourceTypeArray) {
    driver.res.array = {resource.res.array.array};
  } else {
    driver.res.mipmap = {resource.res.mipmap.mipmap};
  }
  return driver;
}

hipResourceViewDesc viewOf(hipTextureObject_t texture) {
  return describeTexture(texture).view.value_or(hipResourceViewDesc{});
}

}  // namespace

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  return call([&] {
    hipTextureObject_t& result = cleared(texture);
    result =
        createTexture({at(resource), at(sampling), view ? std::optional(*view) : std::nullopt});
  });
}

hipError_t hipTexObjectCreate(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                              const HIP_TEXTURE_DESC* sampling,
                              const HIP_RESOURCE_VIEW_DESC* view) {
  return call([&] {
    hipTextureObject_t& result = cleared(texture);
    TextureDescriptions all{runtimeResource(at(resource)),
                            convertedSampling<hipTextureDesc>(at(sampling))};
    all.sampling.readMode = sampling->flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType
                                                                       : hipReadModeNormalizedFloat;
    all.sampling.normalizedCoords = (sampling->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
    all.sampling.sRGB = (sampling->flags & HIP_TRSF_SRGB) != 0;
    if (view) all.view = convertedView<hipResourceViewDesc>(*view);
    result = createTexture(all);
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  return release([&] { destroyTexture(texture); });
}

hipError_t hipTexObjectDestroy(hipTextureObject_t texture) {
  const Alias alias;
  return hipDestroyTextureObject(texture);
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture) {
  return call([&] { at(resource) = describeTexture(texture).resource; });
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture) {
  return call([&] { at(sampling) = describeTexture(texture).sampling; });
}

hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view,
                                               hipTextureObject_t texture) {
  return call([&] { at(view) = viewOf(texture); });
}

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resource, hipTextureObject_t texture) {
  return call([&] { at(resource) = driverResource(describeTexture(texture).resource); });
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* result, hipTextureObject_t texture) {
  return call([&] {
    const hipTextureDesc sampling = describeTexture(texture).sampling;
    at(result) = convertedSampling<HIP_TEXTURE_DESC>(sampling);
    result->flags = driverFlagsOf(sampling);
  });
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view,
                                           hipTextureObject_t texture) {
  return call([&] { at(view) = convertedView<HIP_RESOURCE_VIEW_DESC>(viewOf(texture)); });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return call([&] {
    hipSurfaceObject_t& result = cleared(surface);
    result = createSurface(at(resource));
  });
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return release([&] { destroySurface(surface); });
}
