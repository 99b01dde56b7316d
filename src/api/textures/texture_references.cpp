// Binding texture references, and their settings.
#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/dispatch/texture_reference.h"
#include "core/kernels/registry.h"

namespace {

void rebind(const textureReference* reference, const std::optional<hipResourceDesc>& resource) {
  bindReference(const_cast<textureReference&>(at(reference)), resource);
}

hipResourceDesc boundResource(const textureReference* reference, hipResourceType type) {
  const std::optional<hipResourceDesc> resource = resourceOf(at(reference));
  require(resource && (resource->resType == type || (type == hipResourceTypeLinear &&
                                                     resource->resType == hipResourceTypePitch2D)));
  return *resource;
}

template <class Change>
hipError_t change(textureReference* reference, Change apply,
                  const char* name = __builtin_FUNCTION()) {
  const auto applyAndRebind = [&] {
    apply(at(reference));
    if (const auto resource = resourceOf(*reference)) rebind(reference, resource);
  };
  return call(applyAndRebind, hipErrorDeinitialized, name);
}

}  // namespace

hipError_t hipGetTextureReference(const textureReference** reference, const void* symbol) {
  return call([&] {
    require(variableAt(currentDevice(), symbol)->bytes == sizeof(textureReference),
            hipErrorInvalidTexture);
    at(reference) = static_cast<const textureReference*>(symbol);
  });
}

hipError_t hipModuleGetTexRef(textureReference** reference, hipModule_t module, const char* name) {
  return call([&] {
    require(reference && name);
    *reference = &textureReferenceIn(module, name);
  });
}

hipError_t hipBindTexture(size_t* offset, const textureReference* reference, const void* start,
                          const hipChannelFormatDesc* format, size_t bytes) {
  return call([&] {
    const AllocationPtr allocation = findAllocation(start);
    require(allocation);
    // The default size means all that there is.
    if (bytes == UINT_MAX)
      bytes = allocation->start + allocation->bytes - static_cast<const char*>(start);
    rebind(reference, hipResourceDesc{hipResourceTypeLinear,
                                      {.linear = {const_cast<void*>(start), at(format), bytes}}});
    setIfWanted(offset, 0);
  });
}

hipError_t hipBindTexture2D(size_t* offset, const textureReference* reference, const void* start,
                            const hipChannelFormatDesc* format, size_t width, size_t height,
                            size_t pitch) {
  return call([&] {
    rebind(
        reference,
        hipResourceDesc{hipResourceTypePitch2D,
                        {.pitch2D = {const_cast<void*>(start), at(format), width, height, pitch}}});
    setIfWanted(offset, 0);
  });
}

hipError_t hipBindTextureToArray(const textureReference* reference, hipArray_const_t array,
                                 const hipChannelFormatDesc*) {
  return call([&] {
    rebind(reference,
           hipResourceDesc{hipResourceTypeArray, {.array = {const_cast<hipArray_t>(array)}}});
  });
}

hipError_t hipBindTextureToMipmappedArray(const textureReference* reference,
                                          hipMipmappedArray_const_t mipmap,
                                          const hipChannelFormatDesc*) {
  return call([&] {
    rebind(reference, hipResourceDesc{hipResourceTypeMipmappedArray,
                                      {.mipmap = {const_cast<hipMipmappedArray_t>(mipmap)}}});
  });
}

hipError_t hipUnbindTexture(const textureReference* reference) {
  return release([&] { rebind(reference, std::nullopt); });
}

// Any aligned address can be bound as it is.
hipError_t hipGetTextureAlignmentOffset(size_t* offset, const textureReference* reference) {
  return call([&] {
    require(resourceOf(at(reference)));
    at(offset) = 0;
  });
}

hipError_t hipTexRefSetAddress(size_t* offset, textureReference* reference, hipDeviceptr_t start,
                               size_t bytes) {
  return call(
      [&] { return hipBindTexture(offset, reference, start, &at(reference).channelDesc, bytes); });
}

hipError_t hipTexRefSetAddress2D(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* shape,
                                 hipDeviceptr_t start, size_t pitch) {
  return call([&] {
    const auto& [width, height, arrayFormat, channels] = at(shape);
    const hipChannelFormatDesc format = ElementFormat(arrayFormat, channels).description();
    return hipBindTexture2D(nullptr, reference, start, &format, width, height, pitch);
  });
}

hipError_t hipTexRefSetArray(textureReference* reference, hipArray_const_t array, unsigned) {
  const Alias alias;
  return hipBindTextureToArray(reference, array, nullptr);
}

hipError_t hipTexRefSetMipmappedArray(textureReference* reference, hipMipmappedArray* mipmap,
                                      unsigned) {
  const Alias alias;
  return hipBindTextureToMipmappedArray(reference, mipmap, nullptr);
}

hipError_t hipTexRefGetAddress(hipDeviceptr_t* start, const textureReference* reference) {
  return call(
      [&] { at(start) = boundResource(reference, hipResourceTypeLinear).res.linear.devPtr; });
}

hipError_t hipTexRefGetArray(hipArray_t* array, const textureReference* reference) {
  return call([&] { at(array) = boundResource(reference, hipResourceTypeArray).res.array.array; });
}

hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t* mipmap,
                                      const textureReference* reference) {
  return call([&] {
    at(mipmap) = boundResource(reference, hipResourceTypeMipmappedArray).res.mipmap.mipmap;
  });
}

hipError_t hipTexRefSetFormat(textureReference* reference, hipArray_Format format, int channels) {
  return call([&] {
    at(reference).channelDesc = ElementFormat(format, channels).description();
    reference->format = format;
    reference->numChannels = channels;
    // Every other kind of binding comes with its format.
    std::optional<hipResourceDesc> resource = resourceOf(*reference);
    if (!resource || resource->resType != hipResourceTypeLinear) return;
    resource->res.linear.desc = reference->channelDesc;
    rebind(reference, resource);
  });
}

hipError_t hipTexRefGetFormat(hipArray_Format* format, int* channels,
                              const textureReference* reference) {
  return call([&] {
    const ElementFormat element(at(reference).channelDesc);
    setIfWanted(format, element.arrayFormat());
    setIfWanted(channels, element.channels);
  });
}

hipError_t hipTexRefSetFlags(textureReference* reference, unsigned flags) {
  return change(reference, [&](textureReference& changed) {
    changed.readMode =
        flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType : hipReadModeNormalizedFloat;
    changed.normalized = (flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
    changed.sRGB = (flags & HIP_TRSF_SRGB) != 0;
  });
}

hipError_t hipTexRefGetFlags(unsigned* flags, const textureReference* reference) {
  return call([&] { at(flags) = driverFlagsOf(samplingOf(at(reference))); });
}

hipError_t hipTexRefSetAddressMode(textureReference* reference, int axis,
                                   hipTextureAddressMode mode) {
  return change(reference, [&](textureReference& changed) {
    require(axis >= 0 && axis < 3);
    changed.addressMode[axis] = mode;
  });
}

hipError_t hipTexRefGetAddressMode(hipTextureAddressMode* mode, const textureReference* reference,
                                   int axis) {
  return call([&] {
    require(axis >= 0 && axis < 3);
    at(mode) = at(reference).addressMode[axis];
  });
}

hipError_t hipTexRefSetMipmapLevelClamp(textureReference* reference, float least, float most) {
  return change(reference, [&](textureReference& changed) {
    changed.minMipmapLevelClamp = least;
    changed.maxMipmapLevelClamp = most;
  });
}

hipError_t hipTexRefGetMipmapLevelClamp(float* least, float* most,
                                        const textureReference* reference) {
  return call([&] {
    at(least) = at(reference).minMipmapLevelClamp;
    at(most) = reference->maxMipmapLevelClamp;
  });
}

hipError_t hipTexRefSetFilterMode(textureReference* reference, hipTextureFilterMode mode) {
  return change(reference, [&](textureReference& changed) { changed.filterMode = mode; });
}

hipError_t hipTexRefGetFilterMode(hipTextureFilterMode* mode, const textureReference* reference) {
  return call([&] { at(mode) = at(reference).filterMode; });
}

hipError_t hipTexRefSetMipmapFilterMode(textureReference* reference, hipTextureFilterMode mode) {
  return change(reference, [&](textureReference& changed) { changed.mipmapFilterMode = mode; });
}

hipError_t hipTexRefGetMipmapFilterMode(hipTextureFilterMode* mode,
                                        const textureReference* reference) {
  return call([&] { at(mode) = at(reference).mipmapFilterMode; });
}

hipError_t hipTexRefSetMipmapLevelBias(textureReference* reference, float bias) {
  return change(reference, [&](textureReference& changed) { changed.mipmapLevelBias = bias; });
}

hipError_t hipTexRefGetMipmapLevelBias(float* bias, const textureReference* reference) {
  return call([&] { at(bias) = at(reference).mipmapLevelBias; });
}

hipError_t hipTexRefSetMaxAnisotropy(textureReference* reference, unsigned most) {
  return change(reference, [&](textureReference& changed) { changed.maxAnisotropy = most; });
}

hipError_t hipTexRefGetMaxAnisotropy(int* most, const textureReference* reference) {
  return call([&] { at(most) = at(reference).maxAnisotropy; });
}
