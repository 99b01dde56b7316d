#include "core/memory/texture_forms.h"

#include <algorithm>

namespace chip::core {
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

}  // namespace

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

hipTextureDesc runtimeSampling(const HIP_TEXTURE_DESC& driver) {
  auto sampling = convertedSampling<hipTextureDesc>(driver);
  sampling.readMode =
      driver.flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType : hipReadModeNormalizedFloat;
  sampling.normalizedCoords = (driver.flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  sampling.sRGB = (driver.flags & HIP_TRSF_SRGB) != 0;
  return sampling;
}

HIP_TEXTURE_DESC driverSampling(const hipTextureDesc& sampling) {
  auto driver = convertedSampling<HIP_TEXTURE_DESC>(sampling);
  driver.flags = driverFlagsOf(sampling);
  return driver;
}

hipResourceViewDesc runtimeView(const HIP_RESOURCE_VIEW_DESC& driver) {
  return convertedView<hipResourceViewDesc>(driver);
}

HIP_RESOURCE_VIEW_DESC driverView(const hipResourceViewDesc& view) {
  return convertedView<HIP_RESOURCE_VIEW_DESC>(view);
}

}  // namespace chip::core
